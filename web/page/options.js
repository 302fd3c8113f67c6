// The control for each of the command's options that the page offers.
import { fill, make } from "./dom.js";
import { chosenFiles } from "./dropped.js";
import { isKnownPalette } from "./kinds.js";
import { addFiles, isTaken, soundOnes } from "./shelf.js";

/** @import { Role } from "./kinds.js" */

/**
 * @typedef {object} Control
 * @property {HTMLElement} element
 * @property {() => Option[]} read None, while it has its default.
 * @property {(inputs: string[]) => boolean} [refresh] Whether it has anything to offer for these levels.
 */

const FACTOR = { type: "number", min: "0.000001", max: "1000000", step: "any" };
const SIZE = { type: "text", pattern: "[1-9][0-9]{0,3}x[1-9][0-9]{0,3}", title: "Such as 64x64" };

/**
 * Messages name options as the command does, so each label has that name too.
 * @type {(name: string, words: string) => HTMLElement}
 */
const caption = (name, words) => make("span", {}, words, " ", make("code", {}, `--${name}`));

/** @type {(name: string, words: string) => Control} */
function tick(name, words) {
    const input = make("input", { type: "checkbox", name });
    return {
        element: make("label", { className: "tick" }, input, caption(name, words)),
        read: () => (input.checked ? [[name]] : []),
    };
}

/** @type {(name: string, words: string, kind: typeof FACTOR | typeof SIZE, placeholder: string) => Control} */
function typed(name, words, kind, placeholder) {
    const input = make("input", { ...kind, name, placeholder });
    return {
        element: make("label", { className: "field" }, caption(name, words), input),
        read: () => (input.value && input.validity.valid ? [[name, input.value]] : []),
    };
}

/**
 * A choice among the files at hand.
 * @type {(name: string, words: string, role: Role, none: string, guess?: (paths: string[]) => string) => Control}
 */
function picked(name, words, role, none, guess = () => "") {
    const select = make("select", { name });
    let offered = "";
    return {
        element: make("label", { className: "field" }, caption(name, words), select),
        read: () => (select.value ? [[name, select.value]] : []),
        refresh(inputs) {
            const paths = soundOnes(role)
                .map((entry) => entry.path)
                .filter((path) => !inputs.includes(path));
            if (offered !== JSON.stringify(paths)) {
                const chosen = paths.includes(select.value) ? select.value : guess(paths);
                fill(
                    select,
                    make("option", { value: "" }, none),
                    ...paths.map((value) => make("option", { value }, value)),
                );
                select.value = chosen;
                offered = JSON.stringify(paths);
            }
            return paths.length > 0;
        },
    };
}

/**
 * It has a button of its own, since an original often has its port's name, and would replace it.
 * @returns {Control}
 */
function original() {
    let added = "";
    const words = "The original, if an editor has saved this";
    const choice = picked("original", words, "level", "Find it by its name", (paths) =>
        paths.includes(added) ? added : "",
    );
    const input = make("input", { type: "file", id: "original-input", hidden: true });
    input.onchange = () => {
        for (const { name, data } of chosenFiles(input)) {
            added = isTaken(name) ? `original/${name}` : name;
            addFiles([{ name: added, data }]);
        }
    };
    const button = make(
        "button",
        { type: "button", onclick: () => input.click() },
        "Add the original",
    );
    return {
        element: make("div", { className: "pair" }, choice.element, button, input),
        read: choice.read,
        refresh(inputs) {
            choice.refresh?.(inputs);
            return inputs.length === 1;
        },
    };
}

/** @param {string[]} paths */
const theOnlyOne = (paths) => (paths.length === 1 ? paths[0] : "");

/** @param {string[]} paths */
const theOnlyStranger = (paths) => (paths.some(isKnownPalette) ? "" : theOnlyOne(paths));

/** @type {Record<string, Control>} */
export const CONTROLS = {
    palette: picked(
        "palette",
        "The level's palette",
        "palette",
        "Find it by its name",
        theOnlyStranger,
    ),
    "target-palette": picked(
        "target-palette",
        "The other game's palette",
        "palette",
        "Find it by its name",
    ),
    original: original(),
    rules: picked("rules", "Your own rules", "rules", "None", theOnlyOne),
    resize: typed("resize", "Multiply the level's size by", FACTOR, "1"),
    scale: typed("scale", "Map units to the metre", FACTOR, "32"),
    "texture-size": typed(
        "texture-size",
        "The size of textures that are missing",
        SIZE,
        "such as 64x64",
    ),
    repair: tick("repair", "Mend broken brushes"),
    "integer-planes": tick("integer-planes", "Whole numbers, for id's and Valve's compilers"),
    "skip-patches": tick("skip-patches", "Leave curves out"),
    "no-textures": tick("no-textures", "Write the map without textures"),
    "keep-entities": tick("keep-entities", "Leave entities as they are"),
    "map-entities": tick("map-entities", "Make doors, lifts and trains move"),
    "keep-hidden": tick("keep-hidden", "Keep clips and triggers"),
    collision: tick("collision", "Add collision hulls"),
    cull: tick("cull", "Leave out buried faces"),
};
