/**
 * Delays a page's new sockets to one server by `ms` each way. While `isHeld`, the server's frames wait, so that a test
 * can look at the page before any answer has come, however slow the machine is.
 */
export async function delaySockets(page, origin, ms) {
  const waiting = [];
  const line = {
    isHeld: false,
    release() {
      line.isHeld = false;
      for (const deliver of waiting.splice(0)) deliver();
    },
  };
  await page.routeWebSocket(
    (url) => url.port === new URL(origin).port,
    (socket) => {
      const server = socket.connectToServer();
      socket.onMessage((message) => setTimeout(() => server.send(message), ms));
      server.onMessage((message) =>
        setTimeout(() => (line.isHeld ? waiting.push(() => socket.send(message)) : socket.send(message)), ms),
      );
    },
  );
  return line;
}
