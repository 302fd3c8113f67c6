// The files at hand, and what is known of each.
import { kindOf } from "./kinds.js";

/** @import { Role } from "./kinds.js" */

/**
 * @typedef {object} Entry
 * @property {string} path
 * @property {Role} role
 * @property {string} title
 * @property {Placed[]} files One, unless it is a folder.
 * @property {Outcome} [reading] What came of opening it.
 * @property {Outcome} [check]
 * @property {Outcome} [overview]
 */

/** @type {Map<string, Entry>} */
const byPath = new Map();

export const entries = () => [...byPath.values()];

/** @param {Entry} entry */
export const isUnread = (entry) =>
    !entry.reading && entry.role !== "picture" && entry.role !== "folder";

/** @param {Entry} entry */
export const isSound = (entry) =>
    !isUnread(entry) && (!entry.reading || !!entry.reading.findings[0]?.done);

/** @param {Role} role */
export const soundOnes = (role) =>
    entries().filter((entry) => entry.role === role && isSound(entry));

/** A damaged file is kept from the library, where it would fail every level. */
export const soundFiles = () =>
    entries()
        .filter(isSound)
        .flatMap((entry) => entry.files);

/** @returns {Option[]} */
export function textureOptions() {
    // In a game, the last PAK by name wins.
    const packed = soundOnes("textures")
        .map((entry) => entry.path)
        .sort()
        .reverse();
    const folders = soundOnes("folder").map((entry) => entry.path);
    const here = soundOnes("picture").length ? ["."] : [];
    return [...here, ...packed, ...folders].map((path) => ["textures", path]);
}

/** What `check` finds depends on the textures at hand. */
export function forgetChecks() {
    for (const entry of byPath.values()) delete entry.check;
}

/** @param {string} name */
export const isTaken = (name) =>
    [...byPath.keys()].some((path) => `${path}/`.startsWith(`${name}/`));

/** @type {(path: string, role: Role, title: string, files: Placed[]) => Entry} */
function put(path, role, title, files) {
    const entry = { path, role, title, files };
    byPath.set(path, entry);
    return entry;
}

/**
 * Two that come together with one name are two files, such as a port and its original.
 * @param {Placed[]} files
 */
function withOwnNames(files) {
    /** @type {Map<string, number>} */
    const seen = new Map();
    return files.map(({ name, data }) => {
        const count = (seen.get(name) ?? 0) + 1;
        seen.set(name, count);
        return { name: count > 1 ? `${count}/${name}` : name, data };
    });
}

/**
 * A file takes the place of an earlier one of its name. The textures in a folder are one entry.
 * @type {(files: Placed[]) => Entry[]}
 */
export function addFiles(files) {
    /** @type {Map<string, Entry>} */
    const folders = new Map();
    const added = [];
    for (const file of withOwnNames(files)) {
        const { role, title } = kindOf(file.name) ?? { role: "level", title: "File" };
        const [folder, ...rest] = file.name.split("/");
        if (role === "level" || role === "rules" || !rest.length) {
            added.push(put(file.name, role, title, [file]));
        } else {
            const entry = folders.get(folder) ?? put(folder, "folder", "Folder", []);
            folders.set(folder, entry);
            entry.files.push(file);
        }
    }
    added.push(...folders.values());
    if (added.some((entry) => entry.role !== "level")) forgetChecks();
    return added;
}

/** @param {Entry} entry */
export function removeEntry(entry) {
    byPath.delete(entry.path);
    if (entry.role !== "level") forgetChecks();
}
