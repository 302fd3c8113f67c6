// Making and finding elements. A string only ever becomes a text node, so no map can write markup.

/** @typedef {Node | string | false | undefined} Child */

/** @type {(children: Child[]) => (Node | string)[]} */
const present = (children) => children.flatMap((child) => (child ? [child] : []));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {Child[]} children
 */
export function make(tag, properties = {}, ...children) {
    const element = document.createElement(tag);
    Object.assign(element, properties);
    element.append(...present(children));
    return element;
}

/** @type {(element: Element, ...children: Child[]) => void} */
export const fill = (element, ...children) => element.replaceChildren(...present(children));

/**
 * @template {HTMLElement} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 */
export function find(id, kind) {
    const element = document.getElementById(id);
    if (!(element instanceof kind))
        throw new TypeError(`the page has no ${kind.name} called ${id}`);
    return element;
}

/**
 * Gives a function that fills the element again only if what it shows has changed, so that focus,
 * scrolling and open lists survive other changes.
 * @param {string} id
 * @returns {(sources: unknown[], content: () => Child[]) => void}
 */
export function region(id) {
    const element = find(id, HTMLElement);
    /** @type {unknown[] | undefined} */
    let shown;
    return (sources, content) => {
        if (shown?.length === sources.length && shown.every((source, i) => source === sources[i]))
            return;
        shown = sources;
        fill(element, ...content());
    };
}
