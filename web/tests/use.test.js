// The page as a tool: its size, long work, the keyboard, narrow windows and colours.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import axe from "axe-core";
import { PAGE, visit } from "./driver.js";

test("the page is under 3 MB", () => assert.ok(fs.statSync(PAGE).size < 3e6));

/** The worker is held before it begins, so that no test races it. */
const holdWork = (page) =>
    page.evaluate(() => {
        const post = Worker.prototype.postMessage;
        Worker.prototype.postMessage = () => (Worker.prototype.postMessage = post);
    });

visit("a conversion can be cancelled, and begun again", async (v, page) => {
    await v.add("room.map");
    await holdWork(page);
    await page.click("#start");
    const [worker] = page.workers().length ? page.workers() : [await page.waitForEvent("worker")];
    await Promise.all([
        new Promise((closed) => worker.on("close", closed)),
        page.click("#cancel-conversion"),
    ]);
    assert.equal(await v.text("#result"), "Cancelled.");
    await v.compare();
});

visit("reading can be cancelled, and tried again", async (v, page) => {
    await holdWork(page);
    await v.choose("room.map", "keep.map");
    await page.click("#cancel-survey");
    await v.settle();
    assert.deepEqual(await page.locator(".about").allInnerTexts(), ["Not read", "Quake"]);
    await page.getByRole("button", { name: "Try again" }).click();
    await v.settle();
    await v.compare();
});

visit("a large level shows its progress", async (v, page) => {
    const text = fs.readFileSync(`${v.folder}/room.map`, "latin1");
    const door = text.slice(text.indexOf("// entity 2"), text.indexOf("// entity 3"));
    fs.writeFileSync(`${v.folder}/large.map`, text + door.repeat(5000));
    await v.add("large.map");
    const seen = await page.locator("#conversion-progress").evaluateHandle((bar) => {
        const values = [];
        new MutationObserver(() => values.push(bar.value)).observe(bar, { attributes: true });
        return values;
    });
    await v.compare();
    const values = await seen.jsonValue();
    assert.ok(
        values.some((value) => value > 0.1 && value < 0.9),
        String(values),
    );
    assert.deepEqual(
        values,
        values.toSorted((a, b) => a - b),
    );
});

visit("a result shows just while the choices are those that made it", async (v, page) => {
    await v.add("room.map", "keep.map");
    await v.convert();
    await v.show("keep.map");
    assert.equal(await page.locator("#download").count(), 0);
    await v.show("room.map");
    assert.equal((await v.download()).name, "room.map");
    await v.set("resize", "2");
    assert.equal(await page.locator("#download").count(), 0);
});

visit("a bad value is pointed at, though it was folded away", async (v, page) => {
    await v.add("room.map");
    await v.set("texture-size", "64 by 64");
    await page.click("#more summary");
    await page.click("#start");
    await page.locator("[name=texture-size]:focus").waitFor();
});

visit("the keyboard alone takes a file to its download", async (v, page) => {
    const press = async (...keys) => {
        for (const key of keys) await page.keyboard.press(key);
    };
    const tabTo = async (selector) => {
        for (let tabs = 0; !(await page.locator(`${selector}:focus`).count()); tabs++) {
            assert.ok(tabs < 20, selector);
            await press("Tab");
        }
    };
    const chooser = page.waitForEvent("filechooser");
    await tabTo("#choose-first");
    await press("Enter");
    await (await chooser).setFiles(`${v.folder}/room.map`);
    await v.settle();
    await tabTo("[name=target]");
    await press("ArrowRight", "ArrowRight", "ArrowRight", "ArrowRight");
    await tabTo("#start");
    await press("Enter");
    await page.locator("#download:focus").waitFor();
    const [download] = await Promise.all([page.waitForEvent("download"), press("Enter")]);
    assert.equal(download.suggestedFilename(), "room.wmp");
});

async function assertLegible(page) {
    await page.evaluate(axe.source);
    const { violations } = await page.evaluate("axe.run()");
    assert.deepEqual(
        violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
        [],
    );
    assert.equal(await page.evaluate("document.documentElement.scrollWidth - innerWidth"), 0);
}

for (const [colorScheme, width] of [
    ["light", 1360],
    ["dark", 900],
    ["light", 320],
])
    visit(
        `each state passes axe's rules and fits, ${colorScheme} and ${width} wide`,
        async (v, page) => {
            await assertLegible(page);
            const name = `${"long".repeat(30)}.map`;
            v.prepare(`sed 12d keep.map >${name}; sed '12s/ 45 / 4S /' room.map >typo.map`);
            await v.drop("typo.map", name, "art");
            await assertLegible(page);
            await v.show(name);
            await v.target("Quake III");
            await v.set("repair");
            await v.convert();
            await assertLegible(page);
        },
        { colorScheme, viewport: { width, height: 800 } },
    );
