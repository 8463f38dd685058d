// https://foundryvtt.com/api/v14/classes/foundry.documents.RegionDocument.html. Only upright rectangles are known.
import { PREPARE } from "./model.ts";
import { CanvasDocument } from "./token.ts";

export class RegionDocument extends CanvasDocument {
  static documentName = "Region";

  [PREPARE](field, value) {
    return field === "levels" ? new Set(value) : value;
  }
  get polygonTree() {
    const holds = ({ x, y }) =>
      this.shapes.some((shape) => new PIXI.Rectangle(shape.x, shape.y, shape.width, shape.height).contains(x, y));
    return { testPoint: holds };
  }

  /** https://github.com/foundryvtt/foundryvtt/issues/10828: in another scene it is a new token. It sets off no view. */
  async teleportToken(token) {
    const [{ x, y, width, height }] = this.shapes;
    const { size } = this.parent.grid;
    const place = { x: x + (width - token.width * size) / 2, y: y + (height - token.height * size) / 2 };
    if (token.parent === this.parent) return token.update(place);
    const data = { ...token.toObject(), ...place, _regions: [this.id] };
    const [arrived] = await this.parent.createEmbeddedDocuments("Token", [data]);
    await token.delete();
    return arrived;
  }
}
