// Takes files in, and keeps the page in step with what is known of them.
import licences from "built/licences.txt";
import sample from "built/sample.txt";
import { buildConversion, showConversion } from "./conversion.js";
import { fill, find, region } from "./dom.js";
import { chosenFiles, droppedFiles } from "./dropped.js";
import { focusFile, showFiles } from "./files-view.js";
import { showLevel } from "./level-view.js";
import { addFiles, entries, forgetChecks, removeEntry, soundOnes } from "./shelf.js";
import { advanceSurvey, reconsiderSurvey, underWay } from "./survey.js";

/** @import { Entry } from "./shelf.js" */

const showSurveyWords = region("survey-words");

/** @type {Entry | undefined} */
let shown;

function showSurvey() {
    find("survey", HTMLElement).hidden = !underWay;
    find("survey-progress", HTMLProgressElement).value = underWay?.fraction ?? 0;
    showSurveyWords([underWay], () => [underWay?.words]);
}

function refresh() {
    const entry = shown;
    advanceSurvey(entry, refresh);
    find("welcome", HTMLElement).hidden = !!entry;
    find("bench", HTMLElement).hidden = !entry;
    showSurvey();
    showFiles(entry, { onShow, onRemove });
    showConversion(soundOnes("level").find((level) => level === entry));
    if (!entry) return;
    showLevel(entry, (question) => {
        delete entry[question];
        if (entry.role !== "level") forgetChecks();
        refresh();
        focusFile(entry);
    });
}

/** @param {Entry} entry */
function onShow(entry) {
    shown = entry;
    refresh();
}

/** @param {Entry} entry */
function onRemove(entry) {
    removeEntry(entry);
    reconsiderSurvey();
    if (shown === entry) shown = soundOnes("level")[0] ?? entries()[0];
    refresh();
    if (shown) focusFile(shown);
    else find("choose-first", HTMLElement).focus();
}

/** @param {Placed[]} files */
async function take(files) {
    const list = find("files", HTMLElement);
    list.ariaBusy = "true";
    const added = await addFiles(files);
    list.ariaBusy = "false";
    const wasEmpty = !shown;
    const kept = entries().find((entry) => entry.path === shown?.path);
    shown = added.find((entry) => entry.role === "level") ?? kept ?? added[0];
    fill(find("notice", HTMLElement), !added.length && "That holds no level, and no textures.");
    reconsiderSurvey();
    refresh();
    if (wasEmpty && shown) focusFile(shown);
}

function watchDrops() {
    /** @param {boolean} isOver */
    const mark = (isOver) => document.body.classList.toggle("dropping", isOver);
    /** @param {DragEvent} event */
    const hasFiles = (event) => !!event.dataTransfer?.types.includes("Files");
    addEventListener("dragover", (event) => mark(hasFiles(event)) && event.preventDefault());
    addEventListener("dragleave", (event) => mark(!!event.relatedTarget && hasFiles(event)));
    addEventListener("drop", (event) => {
        mark(false);
        if (!event.dataTransfer || !hasFiles(event)) return;
        event.preventDefault();
        droppedFiles(event.dataTransfer).then(take);
    });
}

function watchButtons() {
    for (const id of ["file-input", "folder-input"]) {
        const input = find(id, HTMLInputElement);
        input.onchange = () => take(chosenFiles(input));
        for (const button of document.querySelectorAll(`[data-opens=${id}]`))
            button.addEventListener("click", () => input.click());
    }
    find("sample", HTMLElement).onclick = () =>
        take([{ name: "room.map", data: new Blob([sample]) }]);
    find("cancel-survey", HTMLElement).onclick = () => {
        underWay?.stopper.abort();
        if (shown) focusFile(shown);
    };
}

fill(find("licences", HTMLElement), licences);
buildConversion(refresh);
watchDrops();
watchButtons();
