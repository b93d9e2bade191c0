// Reads the zips that a teacher hands to the page.

import { BlobReader, BlobWriter, ZipReader } from "@zip.js/zip.js/lib/zip-core-custom.js";
import { say } from "../words";

const MOST_ZIP_MB = 500;

export interface Member {
  path: string;
  size: number;
  read: () => Promise<Blob>;
}

export const isZip = ({ name }: File): boolean => /\.zip$/i.test(name);

/** The library knows UTF-8 when it sees it, and takes any other name for DOS's. Windows uses the system's code page. */
const decodeText = (bytes: Uint8Array, encoding: string): string | undefined =>
  encoding === "cp437" && say.codePage ? new TextDecoder(say.codePage).decode(bytes) : undefined;

function damaged(): never {
  throw new Error(say.teacher.damagedZip);
}

/** Without its folders, or the hidden files that macOS and Windows add. */
export async function membersOf(zip: File): Promise<Member[]> {
  if (zip.size > MOST_ZIP_MB * 1e6) throw new Error(say.teacher.largeZip(MOST_ZIP_MB));
  const reader = new ZipReader(new BlobReader(zip), { useWebWorkers: false, decodeText });
  return (await reader.getEntries().catch(damaged)).flatMap((entry) => {
    if (entry.directory || /(^|[/\\])(__MACOSX[/\\]|\.[^/\\]+$|Thumbs\.db$|desktop\.ini$)/.test(entry.filename))
      return [];
    const read = (): Promise<Blob> => entry.getData(new BlobWriter()).catch(damaged);
    return { path: entry.filename, size: entry.uncompressedSize, read };
  });
}
