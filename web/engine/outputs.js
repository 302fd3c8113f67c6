// The files that a conversion makes: their names, and the download.
import { OUTPUTS } from "./bridge.js";

/** @import { Bridge } from "./bridge.js" */

const ZIP_FILE = "/tmp/results.zip";

/**
 * As the command's -d names it: a name that suits the target stays as it is.
 * @type {(bridge: Bridge, job: Job) => { output: string, target: string }}
 */
export function planOutput(bridge, job) {
    const target = job.target.replace(/\.gz$/, "");
    const gzip = job.target.slice(target.length);
    const extension = `.${bridge.ask("extension", target)}`;
    const name = job.input.slice(job.input.lastIndexOf("/") + 1);
    const plain = name.replace(/(?<=.)\.gz$/i, "");
    const suits = plain.toLowerCase().endsWith(extension) && (!gzip || plain !== name);
    const file = suits ? name : plain.replace(/(?<=.)\.[^.]*$/, "") + extension + gzip;
    return { output: `${OUTPUTS}/${job.folder}/${file}`, target };
}

/** @type {(bridge: Bridge, folder: string) => string[]} */
function filesIn(bridge, folder) {
    return bridge.FS.readdir(folder)
        .filter((name) => name !== "." && name !== "..")
        .sort()
        .map((name) => `${folder}/${name}`)
        .flatMap((path) =>
            bridge.FS.isDir(bridge.FS.stat(path).mode) ? filesIn(bridge, path) : [path],
        );
}

/** @type {(bridge: Bridge, jobs: Job[]) => Outcome["made"]} */
export function gatherOutputs(bridge, jobs) {
    const paths = filesIn(bridge, OUTPUTS);
    if (!paths.length) return undefined;
    const shareFolder = jobs.every((job) => job.folder === jobs[0].folder);
    const root = shareFolder ? `${OUTPUTS}/${jobs[0].folder}/` : `${OUTPUTS}/`;
    const names = paths.map((path) => path.slice(root.length));
    if (paths.length === 1) return { names, data: new Blob([bridge.FS.readFile(paths[0])]) };
    const isZipped =
        bridge.call("open_zip", ZIP_FILE) &&
        paths.every((path, i) => bridge.call("add_to_zip", names[i], path)) &&
        bridge.call("close_zip");
    if (!isZipped) throw new RangeError("out of memory");
    return { names, data: new Blob([bridge.FS.readFile(ZIP_FILE)]) };
}
