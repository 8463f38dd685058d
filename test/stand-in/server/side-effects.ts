// What v14's server writes of itself because of a request (G33ks/foundryvtt-mcp, src/foundry/world-cache.ts).

/** One scene is active at a time, and one combat. */
export function displacedBy(updates, { all }) {
  const activated = updates.find(({ active }) => active);
  const displaced = activated ? all().filter(({ _id, active }) => active && _id !== activated._id) : [];
  return displaced.map(({ _id }) => ({ _id, active: false }));
}

/** As requests. [inferred] They carry none of the cause's options. */
export function sideEffectsOf(world, { type, action, operation: { pack, parentUuid, updates, ids = [] } }) {
  const effect = (name, act, entries, more = {}) => {
    const operation = { [act === "update" ? "updates" : "ids"]: entries, ...more };
    return entries.length && !pack ? [{ type: name, action: act, operation, sideEffect: true }] : [];
  };
  const idsOf = (list, idIn) => list.filter((source) => ids.includes(idIn(source))).map(({ _id }) => _id);
  const list = { Scene: world.scenes, Combat: world.combats }[type];
  if (list && action === "update") return effect(type, action, displacedBy(updates, { all: () => list }));
  if (action !== "delete") return [];
  if (type === "Scene")
    return effect(
      "Combat",
      action,
      idsOf(world.combats, ({ scene }) => scene),
    );
  if (type !== "Token") return [];
  // [inferred] A token's move takes its attached regions along, and so does its deletion.
  const { regions = [] } = world.scenes.find(({ _id }) => parentUuid === `Scene.${_id}`) ?? {};
  return effect(
    "Region",
    action,
    idsOf(regions, ({ attachment }) => attachment?.token),
    { parentUuid },
  );
}
