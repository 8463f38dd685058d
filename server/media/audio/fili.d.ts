declare module "fili" {
  interface Design {
    /** How many second-order stages. */
    order: number;
    characteristic: "butterworth";
    Fs: number;
    Fc: number;
    /** In octaves. */
    BW?: number;
  }
  const fili: {
    CalcCascades: new () => Record<"lowpass" | "bandpass", (design: Design) => unknown[]>;
    IirFilter: new (stages: unknown[]) => { singleStep(sample: number): number };
  };
  export default fili;
}
