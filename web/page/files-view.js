// The list of files, each with what it is.
import { fill, find, make } from "./dom.js";
import { isArchive } from "./kinds.js";
import { tally } from "./messages-view.js";
import { entries, isSound, isUnread } from "./shelf.js";
import { counted } from "./words.js";

/** @import { Entry } from "./shelf.js" */
/** @typedef {{ onShow(entry: Entry): void, onRemove(entry: Entry): void }} Actions */

const list = find("files", HTMLUListElement);

/** @type {Map<Entry, { item: HTMLElement, opener: HTMLElement, about: HTMLElement, said: string }>} */
const rows = new Map();

/** @param {Entry} entry */
export function whatItIs(entry) {
    if (isUnread(entry)) return "Waiting…";
    if (entry.reading?.cancelled) return "Not read";
    if (!isSound(entry)) return "Cannot be read";
    if (entry.role === "folder") return `Folder of ${counted(entry.files.length, "texture file")}`;
    const title = entry.reading?.info?.title ?? entry.title;
    return isArchive(entry.path) ? `Archive of ${title}` : title;
}

/** @type {(entry: Entry, actions: Actions) => NonNullable<ReturnType<typeof rows.get>>} */
function makeRow(entry, { onShow, onRemove }) {
    const about = make("span", { className: "about" });
    const opener = make(
        "button",
        { className: "opener", onclick: () => onShow(entry) },
        make("bdi", {}, entry.path),
        about,
    );
    const remover = make(
        "button",
        { className: "remover", ariaLabel: `Remove ${entry.path}`, onclick: () => onRemove(entry) },
        "×",
    );
    return { item: make("li", {}, opener, remover), opener, about, said: "" };
}

/** @type {(shown: Entry | undefined, actions: Actions) => void} */
export function showFiles(shown, actions) {
    const all = new Set(entries());
    for (const [entry, { item }] of rows) if (!all.has(entry) && rows.delete(entry)) item.remove();
    for (const [index, entry] of [...all].entries()) {
        const row = rows.get(entry) ?? makeRow(entry, actions);
        if (!rows.has(entry)) list.insertBefore(row.item, list.children[index] ?? null);
        rows.set(entry, row);
        row.opener.ariaCurrent = String(entry === shown);
        const what = whatItIs(entry);
        const { words, gravest } = tally(entry.check?.findings ?? []);
        if (row.said === what + words) continue;
        row.said = what + words;
        const isBad = !isUnread(entry) && !isSound(entry);
        fill(
            row.about,
            make("span", { className: isBad ? "error" : "" }, what),
            words && make("span", { className: gravest }, words),
        );
    }
}

/** @param {Entry} entry */
export const focusFile = (entry) => rows.get(entry)?.opener.focus();
