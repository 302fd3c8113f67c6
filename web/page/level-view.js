// One file: what it is, and for a level its overview, its counts and what check finds.
import { find, make, region } from "./dom.js";
import { whatItIs } from "./files-view.js";
import { messageList, tally } from "./messages-view.js";
import { isSound, isUnread } from "./shelf.js";
import { counted, numeral, sizeInWords } from "./words.js";

/** @import { Entry } from "./shelf.js" */
/** @import { Child } from "./dom.js" */
/** @typedef {(question: "reading" | "check" | "overview") => void} OnRetry */

const MOST_NAMES = 500;
const USES = {
    textures: "Its textures go with a level to another game, and into 3D models.",
    folder: "Its textures go with a level to another game, and into 3D models.",
    picture: "It is used wherever a level names it.",
    palette: "It gives the colours of Quake's, Quake II's or Hexen II's textures.",
    rules: "They rename textures and change entities as a level is converted.",
    level: "",
};

const showHead = region("head");
const showOverview = region("overview");
const showCounts = region("counts");
const showCheck = region("check");
let pictureAddress = "";

/** @type {(words: string, retry: () => void) => HTMLElement} */
const cancelled = (words, retry) =>
    make("p", { className: "quiet" }, words, " ", make("button", { onclick: retry }, "Try again"));

/** @type {(entry: Entry, onRetry: OnRetry) => Child[]} */
function head(entry, onRetry) {
    const { path, role, files, reading } = entry;
    const size = sizeInWords(files.reduce((sum, file) => sum + file.data.size, 0));
    const reason = reading?.info ? `, since ${reading.info.reason}` : "";
    const isBad = !isUnread(entry) && !isSound(entry);
    return [
        make("h2", {}, make("bdi", {}, path)),
        make("p", { className: "quiet" }, `${whatItIs(entry)}${reason} · ${size}`),
        reading?.cancelled && cancelled("Reading it was cancelled.", () => onRetry("reading")),
        isBad && reading?.findings[0] && messageList(reading.findings[0], 1),
        isBad &&
            !reading?.cancelled &&
            make("p", {}, "It is left out, and the other files are not affected."),
        isSound(entry) && USES[role] && make("p", {}, USES[role]),
    ];
}

/** @type {(entry: Entry, onRetry: OnRetry) => Child[]} */
function overview({ overview: outcome }, onRetry) {
    URL.revokeObjectURL(pictureAddress);
    if (!outcome) return [make("div", { className: "picture" }, "Drawing…")];
    if (outcome.cancelled)
        return [cancelled("The overview was cancelled.", () => onRetry("overview"))];
    if (!outcome.made) return [messageList(outcome.findings[0], 1)];
    pictureAddress = URL.createObjectURL(new Blob([outcome.made.data], { type: "image/png" }));
    const picture = make("img", {
        src: pictureAddress,
        alt: "The level from above. Open it at full size.",
    });
    return [make("a", { className: "picture", href: pictureAddress, target: "_blank" }, picture)];
}

/** @type {(title: string, uses: Use[]) => Child} */
function names(title, uses) {
    const rows = uses
        .slice(0, MOST_NAMES)
        .map(({ name, count }) =>
            make("li", {}, make("bdi", {}, name || "(none)"), make("span", {}, numeral(count))),
        );
    const rest =
        uses.length > MOST_NAMES && make("li", {}, `and ${numeral(uses.length - MOST_NAMES)} more`);
    return (
        uses.length > 0 &&
        make(
            "details",
            {},
            make("summary", {}, title),
            make("ul", { className: "names" }, ...rows, rest),
        )
    );
}

/** @type {(info: Info) => Child[]} */
function counts({ entities, brushes, patches, faces, low, high, classes, textures }) {
    const figures = [
        ["Entities", numeral(entities)],
        ["Brushes", numeral(brushes)],
        ["Faces", numeral(faces)],
        ["Curves", patches ? numeral(patches) : ""],
        ["Size", low && high ? high.map((most, i) => numeral(most - low[i])).join(" × ") : ""],
    ].filter(([, value]) => value);
    return [
        make(
            "dl",
            {},
            ...figures.map(([name, value]) =>
                make("div", {}, make("dt", {}, name), make("dd", {}, value)),
            ),
        ),
        names(counted(classes.length, "class", "classes"), classes),
        names(counted(textures.length, "texture"), textures),
    ];
}

/** @type {(entry: Entry, onRetry: OnRetry) => Child[]} */
function check({ check: outcome }, onRetry) {
    const title = make("h3", {}, "Check");
    if (!outcome) return [title, make("p", { className: "quiet" }, "Checking…")];
    if (outcome.cancelled)
        return [title, cancelled("The check was cancelled.", () => onRetry("check"))];
    const { words, gravest } = tally(outcome.findings);
    const verdict = make(
        "p",
        { className: `verdict ${gravest}` },
        words || "Nothing was found that would break a compile.",
    );
    return [title, verdict, messageList(outcome.findings[0], 1)];
}

/** @type {(entry: Entry, onRetry: OnRetry) => void} */
export function showLevel(entry, onRetry) {
    const info = entry.reading?.info;
    showHead([entry, entry.reading], () => head(entry, onRetry));
    find("findings", HTMLElement).hidden = !info;
    if (!info) return;
    showOverview([entry, entry.overview], () => overview(entry, onRetry));
    showCounts([info], () => counts(info));
    showCheck([entry, entry.check], () => check(entry, onRetry));
}
