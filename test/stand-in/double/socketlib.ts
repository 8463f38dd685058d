// A double of socketlib (farling42/foundryvtt-socketlib), for a call to one user and its answer.
const [REQUEST, RESULT, EXCEPTION] = [1, 3, 4];

function registerModule(name) {
  const [channel, handlers, waiting] = [`module.${name}`, new Map(), new Map()];
  game.socket.on(channel, async ({ id, type, handlerName, args, recipient, result }, sender) => {
    if (type === REQUEST && recipient.includes(game.userId))
      game.socket.emit(channel, { id, type: RESULT, result: await handlers.get(handlerName)(...args) });
    // An answer counts only if it is from the user who was asked.
    const call = waiting.get(id);
    if (call?.userId !== sender) return;
    if (type === RESULT) call.resolve(result);
    if (type === EXCEPTION)
      call.reject(new Error(`An exception occured during remote execution of ${call.handlerName}`));
  });
  return {
    register: (handlerName, handler) => handlers.set(handlerName, handler),
    executeAsUser: (handlerName, userId, ...args) =>
      new Promise((resolve, reject) => {
        const id = foundry.utils.randomID();
        waiting.set(id, { handlerName, userId, resolve, reject });
        game.socket.emit(channel, { id, type: REQUEST, handlerName, args, recipient: [userId] });
      }),
  };
}

Hooks.once("init", () => {
  window.socketlib = { registerModule };
  Hooks.callAll("socketlib.ready");
});
