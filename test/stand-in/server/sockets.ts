// Foundry's socket: the world at connection, then every change to every client.
import { Server } from "socket.io";
import { isGM } from "../data/permissions.ts";
import { manageFiles } from "./files.ts";
import { activeIn, installedIn } from "./packages.ts";
import { documentsOf, read, responseTo, write } from "./writes.ts";

export const userOf = (world, { cookie }) =>
  world.users.find(({ _id }) => cookie?.split("; ").includes(`session=${_id}`));

export function serveSockets(httpServer, host) {
  const io = new Server(httpServer, { transports: ["websocket"], maxHttpBufferSize: 1e8, serveClient: false });
  const { world, generation } = host;
  const playing = () => [...io.sockets.sockets.values()].filter(({ data }) => data.userId);

  io.on("connection", (socket) => {
    const user = userOf(world, socket.handshake.headers);
    const others = () => playing().filter((other) => other !== socket);
    const relay = (event, ...values) => others().forEach((other) => other.emit(event, ...values));

    // A page's requests are answered in the order that it sent them.
    let queue = Promise.resolve();
    const inTurn = (task) => void (queue = queue.then(task));

    async function modify(event, requests, answer, shape) {
      const observe = async (stage) => {
        for (const request of requests) await host.observe({ ...request, userId: user._id }, stage);
      };
      let responses;
      try {
        if (requests[0].action === "get") return answer(read(host, user, requests[0]));
        await observe("before");
        responses = write(host, user, requests);
      } catch ({ message }) {
        return answer(shape(requests.map((request) => responseTo(request, user._id, { error: { message } }))));
      }
      // Whoever joins from here on finds the change in the world that they are sent.
      const audience = others();
      try {
        await observe("after");
      } catch {
        return;
      }
      // The requester hears by callback and the rest by an event of the same name.
      answer(shape(responses));
      // [inferred] v14 broadcasts a write with side effects, such as activating a scene, as a batch.
      const activates = responses.some(({ type, result }) => type === "Scene" && result.some(({ active }) => active));
      for (const other of audience) {
        if (generation >= 14 && activates) other.emit("modifyDocumentBatch", { results: responses });
        else other.emit(event, shape(responses));
      }
    }

    socket.on("modifyDocument", (request, answer) =>
      inTurn(() => modify("modifyDocument", [request], answer, ([response]) => response)),
    );
    if (generation >= 14) {
      // [inferred] The event's name and shapes.
      socket.on("modifyDocumentBatch", (requests, answer) =>
        inTurn(() => modify("modifyDocumentBatch", requests, answer, (results) => ({ results }))),
      );
    }

    socket.on("world", (answer) => {
      socket.data.userId = user._id;
      const { packs: _packs, ...documents } = documentsOf(world);
      answer({
        generation,
        documents,
        worldId: world.id,
        paused: world.paused,
        userId: user._id,
        activeUsers: playing().map(({ data }) => data.userId),
        packages: installedIn(host).map((each) => {
          const { type, root, manifest } = each;
          return { type, root, manifest, active: activeIn(host).includes(each) };
        }),
      });
      relay("userActivity", user._id, { active: true });
    });
    socket.on("disconnect", () => {
      if (!playing().some(({ data }) => data.userId === user._id)) relay("userActivity", user._id, { active: false });
    });

    // [inferred] The arguments of these four events, and the name `chatBubble`.
    socket.on("userActivity", (_claimed, activity) => relay("userActivity", user._id, activity));
    socket.on("chatBubble", (bubble) => relay("chatBubble", bubble));
    socket.on("manageFiles", (request, _options, answer) => answer(manageFiles(world, user, request)));
    socket.on("userQuery", (userId, ...values) =>
      playing()
        .find(({ data }) => data.userId === userId)
        ?.emit("userQuery", user._id, ...values),
    );
    socket.on("pause", (paused) => {
      if (!isGM(user)) return;
      world.paused = paused;
      relay("pause", paused, { userId: user._id });
    });

    // The server adds the sender's id, and the sender hears nothing. `recipients` is ignored, so that no test can rest
    // secrecy on it.
    socket.onAny((event, message) => {
      const isOpen = ({ type, manifest }) => manifest.socket && event === `${type}.${manifest.id}`;
      if (activeIn(host).some(isOpen)) relay(event, message, user._id);
    });
  });
  return io;
}
