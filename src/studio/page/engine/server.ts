// Calls the engine, and takes its packets apart. ../../replies/packet.hpp describes them.
import type { BlobId, Calls, Fault } from "./protocol";

const LENGTH_BYTES = 4;
const CONFLICT = 409;
const TOO_LARGE = 413;

/** The engine would not do what was asked, and says why. */
export class Refusal extends Error {
  readonly isConflict: boolean;

  constructor(
    readonly fault: Fault,
    status = 0,
  ) {
    super(fault.message);
    this.isConflict = status === CONFLICT;
  }
}

/** No server answered, or one that does not know this page's token. */
export class ServerLost extends Error {}

export class Blobs extends Map<BlobId, ArrayBuffer> {
  bytes(id: BlobId): ArrayBuffer {
    const found = this.get(id);
    if (!found) throw new Error(`the engine did not send ${id}`);
    return found;
  }

  doubles(id: BlobId): Float64Array {
    return new Float64Array(this.bytes(id));
  }

  floats(id: BlobId): Float32Array {
    return new Float32Array(this.bytes(id));
  }
}

interface Head {
  blobs: [BlobId, number][];
  status?: number;
  fault: Fault;
}

async function post(name: string, request: object): Promise<{ status: number; bytes: ArrayBuffer }> {
  const token = new URLSearchParams(location.search).get("token") ?? "";
  try {
    const response = await fetch(`/api/${name}?token=${encodeURIComponent(token)}`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(request),
    });
    return { status: response.ok ? 0 : response.status, bytes: await response.arrayBuffer() };
  } catch {
    throw new ServerLost();
  }
}

export async function call<Name extends keyof Calls>(
  name: Name,
  request: Calls[Name][0],
): Promise<{ reply: Calls[Name][1]; blobs: Blobs }> {
  const { status, bytes } = await post(name, request);
  if (status === TOO_LARGE) throw new Refusal({ message: new TextDecoder().decode(bytes), file: "", key: "" });
  if (status !== 0) throw new ServerLost();
  const length = new DataView(bytes).getUint32(0, true);
  const head = JSON.parse(new TextDecoder().decode(new Uint8Array(bytes, LENGTH_BYTES, length))) as Head &
    Calls[Name][1];
  if (head.status !== undefined) throw new Refusal(head.fault, head.status);
  const blobs = new Blobs();
  let offset = LENGTH_BYTES + length;
  for (const [id, size] of head.blobs) {
    blobs.set(id, bytes.slice(offset, offset + size));
    offset += size;
  }
  return { reply: head, blobs };
}
