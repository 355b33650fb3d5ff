// Writing the page of an example. EXAMPLES is the folder of their programs.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

/**
 * @param {string} command An example and its flags, with spaces between them.
 * @param {string} file
 * @returns {string} The page's address.
 */
export function write(command, file) {
  const [example, ...flags] = command.split(" ");
  execFileSync(join(process.env.EXAMPLES, example), ["html", "--output", file, ...flags]);
  return pathToFileURL(file).href;
}

/** @type {(count: number) => string} The numbers from 1, as the value of a flag. */
export const upTo = (count) => Array.from({ length: count }, (_, at) => at + 1).join(",");
