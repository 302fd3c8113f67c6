// Numbers and names as the page says them.

/** @param {number} number */
export const numeral = (number) => number.toLocaleString("en", { maximumFractionDigits: 0 });

/** @type {(count: number, one: string, many?: string) => string} */
export const counted = (count, one, many = `${one}s`) =>
    `${numeral(count)} ${count === 1 ? one : many}`;

/** @param {number} bytes */
export function sizeInWords(bytes) {
    if (bytes < 1000) return counted(bytes, "byte");
    return bytes < 1e6 ? `${Math.round(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

/** @param {string} path */
export const fileName = (path) => path.slice(path.lastIndexOf("/") + 1);

/** @param {string} path */
export const stemOf = (path) => fileName(path).replace(/(?<=.)\.[^.]*?(\.gz)?$/i, "");
