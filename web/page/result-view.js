// What came of a conversion: the download, and the messages of each level.
import { make, region } from "./dom.js";
import { messageList, tally } from "./messages-view.js";
import { counted, fileName, numeral, sizeInWords } from "./words.js";

/** @import { Child } from "./dom.js" */

const MOST_NAMES = 200;
const UNFOLDED = 20; // one code can have a line for each kind of loss

const show = region("result");
let address = "";

/** @type {(made: NonNullable<Outcome["made"]>, zipName: string) => Child[]} */
function download({ names, data }, zipName) {
    const name = names.length > 1 ? zipName : fileName(names[0]);
    // Given a type that it knows, a browser would add that type's extension to the name.
    address = URL.createObjectURL(new Blob([data], { type: "application/octet-stream" }));
    const items = names.slice(0, MOST_NAMES).map((one) => make("li", {}, make("bdi", {}, one)));
    const rest =
        names.length > MOST_NAMES &&
        make("li", {}, `and ${numeral(names.length - MOST_NAMES)} more`);
    return [
        make(
            "a",
            { id: "download", className: "button main", href: address, download: name },
            "Download ",
            make("bdi", {}, name),
            ` (${sizeInWords(data.size)})`,
        ),
        names.length > 1 &&
            make(
                "details",
                {},
                make("summary", {}, `${counted(names.length, "file")} in it`),
                make("ul", { className: "names" }, ...items, rest),
            ),
    ];
}

/** @param {Findings[]} findings */
function verdict(findings) {
    const done = findings.filter((one) => one.done).length;
    const { words, gravest } = tally(findings);
    const what =
        findings.length > 1 ? `${done} of ${findings.length} levels converted` : "Converted";
    const said = done ? `${what}${words ? `, with ${words}` : ""}.` : "Nothing was converted.";
    return make("p", { className: `verdict ${gravest}` }, said);
}

/**
 * With no texture at hand the library writes the map alone, and its advice is for the command.
 * @param {Findings[]} findings
 */
function textureAdvice(findings) {
    const codes = findings.flatMap(({ groups }) => groups.map(({ cases }) => cases[0].code));
    const words =
        "No textures were written. If this is a port, add the level's WADs, PAKs or folder, and they go along.";
    return (
        !codes.some((code) => /^textures$|palette/.test(code)) &&
        make("p", { className: "advice" }, words)
    );
}

/** @type {(outcome: Outcome | undefined, plan: { zipName: string, wantsTextures: boolean }) => void} */
export function showResult(outcome, { zipName, wantsTextures }) {
    show([outcome], () => {
        URL.revokeObjectURL(address);
        if (!outcome) return [];
        if (outcome.cancelled) return [make("p", { className: "verdict" }, "Cancelled.")];
        const { findings, made } = outcome;
        if (made?.data.size === 0 && made.names[0].endsWith(".pts"))
            return [make("p", { className: "verdict fine" }, "No leak was found.")];
        const lists = findings.flatMap((one) => [
            findings.length > 1 &&
                one.groups.length > 0 &&
                make("h3", {}, make("bdi", {}, one.input)),
            messageList(one, UNFOLDED),
        ]);
        return [
            verdict(findings),
            ...(made ? download(made, zipName) : []),
            made && wantsTextures && textureAdvice(findings),
            ...lists,
        ];
    });
}
