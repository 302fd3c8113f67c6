// Turns what was dropped or chosen into files with paths.
import { kindOf } from "./kinds.js";

/** @type {(folder: FileSystemDirectoryEntry) => Promise<FileSystemEntry[]>} */
async function entriesOf(folder) {
    const reader = folder.createReader();
    const entries = [];
    for (;;) {
        /** @type {FileSystemEntry[]} */
        const more = await new Promise((resolve) => reader.readEntries(resolve, () => resolve([])));
        if (!more.length) return entries;
        entries.push(...more);
    }
}

/**
 * A game's folder is mostly sounds and models, which are not worth opening.
 * @type {(entry: FileSystemEntry) => Promise<Placed[]>}
 */
async function filesUnder(entry) {
    if (entry.isDirectory) {
        const entries = await entriesOf(/** @type {FileSystemDirectoryEntry} */ (entry));
        return (await Promise.all(entries.map(filesUnder))).flat();
    }
    if (!kindOf(entry.name)) return [];
    const name = entry.fullPath.slice(1);
    return new Promise((resolve) => {
        /** @type {FileSystemFileEntry} */ (entry).file(
            (data) => resolve([{ name, data }]),
            () => resolve([]),
        );
    });
}

/**
 * Chromium cannot read a folder's entries in a page that is opened from a disk, but it alone has
 * handles, which it can.
 * @type {(handle: FileSystemHandle, name?: string) => Promise<Placed[]>}
 */
async function filesOfHandle(handle, name = handle.name) {
    if (handle instanceof FileSystemFileHandle)
        return kindOf(name) ? [{ name, data: await handle.getFile() }] : [];
    const found = [];
    for await (const child of /** @type {FileSystemDirectoryHandle} */ (handle).values())
        found.push(filesOfHandle(child, `${name}/${child.name}`).catch(() => []));
    return (await Promise.all(found)).flat();
}

/** @type {(transfer: DataTransfer) => Promise<Placed[]>} */
export async function droppedFiles(transfer) {
    const found = [...transfer.items].map((item) => {
        const entry = item.webkitGetAsEntry();
        const data = item.getAsFile();
        if (entry?.isDirectory)
            return (
                item
                    .getAsFileSystemHandle?.()
                    .then(filesOfHandle)
                    .catch(() => []) ?? filesUnder(entry)
            );
        return data ? [{ name: data.name, data }] : [];
    });
    return (await Promise.all(found)).flat();
}

/** @type {(input: HTMLInputElement) => Placed[]} */
export function chosenFiles(input) {
    const files = [...(input.files ?? [])]
        .filter((data) => !data.webkitRelativePath || kindOf(data.name))
        .map((data) => ({ name: data.webkitRelativePath || data.name, data }));
    input.value = ""; // or choosing the same file again, once it is edited, would do nothing
    return files;
}
