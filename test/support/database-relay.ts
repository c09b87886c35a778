import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";

/** The network between a process and a local database. It can be slow, and can be cut. `url` leads through it. */
export async function startRelay(databaseUrl: string, { roundTripMs = 0 } = {}) {
  const database = new URL(databaseUrl);
  const sockets = new Set<Socket>();
  const flushes = new Set<() => void>();
  const stranded = new WeakSet<Socket>();
  let isCut = false;

  /** As in TCP, what is sent during a cut arrives after it, in order, and neither end hears of a close until then. */
  function carry(from: Socket, to: Socket, delayMs: number): void {
    const queue: { chunk?: Buffer; dueAt: number }[] = [];
    let timer: NodeJS.Timeout | undefined;
    function flush(): void {
      clearTimeout(timer);
      for (let next = queue[0]; next && !isCut; next = queue[0]) {
        const leftMs = next.dueAt - performance.now();
        if (leftMs > 0) {
          timer = setTimeout(flush, Math.ceil(leftMs));
          return;
        }
        queue.shift();
        if (next.chunk) to.write(next.chunk);
        else {
          to.end();
          flushes.delete(flush);
        }
      }
    }
    function send(chunk?: Buffer): void {
      if (stranded.has(from)) return;
      queue.push({ chunk, dueAt: performance.now() + delayMs });
      flush();
    }
    sockets.add(from);
    flushes.add(flush);
    from.setNoDelay().on("data", send);
    from.on("error", () => {});
    from.on("close", () => {
      sockets.delete(from);
      send();
    });
  }

  const server = createServer((client) => {
    const upstream = connect(Number(database.port), database.hostname);
    carry(client, upstream, 0);
    carry(upstream, client, roundTripMs);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: Object.assign(new URL(database), { port: (server.address() as AddressInfo).port }).href,
    cut(): void {
      isCut = true;
    },
    /** Drops all that the open connections send, for good. New ones get through. */
    strand(): void {
      for (const socket of sockets) stranded.add(socket);
    },
    heal(): void {
      isCut = false;
      for (const flush of flushes) flush();
    },
    stop(): void {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}

export type Relay = Awaited<ReturnType<typeof startRelay>>;
