// The files at hand, and what is known of each.
import { isPaletteFile, kindOf } from "./kinds.js";
import { fileName } from "./words.js";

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
 * @property {string} [original] The path of the level that this one was converted from.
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

/** What `check` finds depends on the textures at hand. */
export function forgetChecks() {
    for (const entry of byPath.values()) delete entry.check;
}

/** @param {string} place */
const entriesAt = (place) => entries().filter(({ path }) => `${path}/`.startsWith(`${place}/`));

/** @param {string} place */
export const isTaken = (place) => entriesAt(place).length > 0;

/**
 * A browser refuses to read a file that has changed on the disk since it was chosen.
 * @param {Placed} file
 */
export const hasChanged = ({ data }) =>
    data
        .slice(0, 1)
        .arrayBuffer()
        .then(
            () => false,
            () => true,
        );

/** @param {Blob} data */
const stampOf = (data) => `${data.size} ${data instanceof File && data.lastModified}`;

/**
 * Whether they are those that are there already, perhaps edited since, and not their namesakes.
 * @type {(files: Placed[], place: string) => Promise<boolean>}
 */
async function areAddedAgain(files, place) {
    const olds = new Map(
        entriesAt(place).flatMap((entry) => entry.files.map((old) => [old.name, old])),
    );
    const file = files.find(({ name }) => olds.has(name));
    const old = file && olds.get(file.name);
    return !!old && (stampOf(old.data) === stampOf(file.data) || hasChanged(old));
}

/**
 * A namesake, such as a port beside its original, goes into a numbered folder.
 * @type {(top: string, files: Placed[]) => Promise<{ place: string, files: Placed[] }>}
 */
async function findPlace(top, files) {
    for (let number = 1; ; number++) {
        const folder = number > 1 ? `${number}/` : "";
        const placed = files.map(({ name, data }) => ({ name: folder + name, data }));
        const place = folder + top;
        if (!isTaken(place) || (await areAddedAgain(placed, place)))
            return { place, files: placed };
    }
}

/**
 * The textures in a folder are one entry, which comes first.
 * @type {(place: string, files: Placed[]) => Entry[]}
 */
function entriesOf(place, files) {
    /** @type {Entry} */
    const folder = { path: place, role: "folder", title: "Folder", files: [] };
    const own = [];
    for (const file of files.sort((a, b) => a.name.localeCompare(b.name))) {
        const { role, title } = kindOf(file.name) ?? { role: "level", title: "File" };
        if (file.name === place || role === "level" || role === "rules" || isPaletteFile(file))
            own.push({ path: file.name, role, title, files: [file] });
        else if (role !== "palette") folder.files.push(file);
    }
    return folder.files.length ? [folder, ...own] : own;
}

/**
 * Each file that came alone, and each folder with its files.
 * @param {Placed[]} files
 */
function parcelsOf(files) {
    /** @type {Map<string | Placed, { top: string, files: Placed[] }>} */
    const parcels = new Map();
    for (const file of files) {
        const [top] = file.name.split("/");
        const key = fileName(file.name) === file.name ? file : top;
        const parcel = parcels.get(key) ?? { top, files: [] };
        parcel.files.push(file);
        parcels.set(key, parcel);
    }
    return parcels.values();
}

/** @type {(files: Placed[]) => Promise<Entry[]>} */
export async function addFiles(files) {
    const added = [];
    for (const parcel of parcelsOf(files)) {
        const { place, files: placed } = await findPlace(parcel.top, parcel.files);
        const fresh = entriesOf(place, placed).map((entry) => ({
            ...entry,
            original: byPath.get(entry.path)?.original,
        }));
        const paths = new Set(fresh.map((entry) => entry.path));
        for (const { path } of entriesAt(place)) if (!paths.has(path)) byPath.delete(path);
        for (const entry of fresh) byPath.set(entry.path, entry);
        added.push(...fresh);
    }
    if (added.some((entry) => entry.role !== "level")) forgetChecks();
    return added;
}

/** @param {Entry} entry */
export function removeEntry(entry) {
    byPath.delete(entry.path);
    if (entry.role !== "level") forgetChecks();
}
