import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/**
 * The absolute path of a program on PATH. Start programs by it: for a bare name, Windows looks in the working folder
 * first, as does any system whose PATH holds `.`, and there a repository could have put a program of its own.
 */
export function findProgram(name: string): string | undefined {
  const fileName = process.platform === 'win32' ? `${name}.exe` : name;
  return (process.env.PATH ?? '/usr/bin:/bin')
    .split(delimiter)
    .map((folder) => join(folder.replaceAll('"', ''), fileName))
    .find((path) => isAbsolute(path) && isProgram(path));
}
