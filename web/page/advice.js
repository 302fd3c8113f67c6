// What to do on the page, where a message says what to do with the command.
import definitions from "built/definitions.txt";
import { make } from "./dom.js";

/** @import { Child } from "./dom.js" */

const ADD_TEXTURES = "add the WAD, the PAK or the folder that has them to the files.";

/** @type {Record<string, string>} */
const ADVICE = {
    "missing-texture": ADD_TEXTURES,
    "patch-texture": ADD_TEXTURES,
    "no-wad": "add the level's WADs to the files.",
    "texture-size": "add the textures to the files, or give their size among the options.",
    "no-palette": "add the game's palette to the files, and choose it among the options.",
    "notes-lost": "choose the original, or add it, among the options.",
    leak: "the overview draws the way in red, and the target “Leak's trail” gives it to your editor.",
    "not-a-level": "add a level's source file. Unpack a zip first, and add its folder.",
};

const fgdAddress = URL.createObjectURL(
    new Blob([definitions], { type: "application/octet-stream" }),
);

/** @type {(code: string) => Child} */
export function adviceOn(code) {
    const fgd =
        code === "gamestudio-entities" &&
        make("a", { href: fgdAddress, download: "mapconv.fgd" }, "download mapconv.fgd");
    return (
        (fgd || code in ADVICE) &&
        make("p", { className: "advice" }, "On this page, ", fgd || ADVICE[code])
    );
}
