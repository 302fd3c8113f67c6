// Runs Khronos's glTF validator on each GLB that is named. Errors and warnings both fail.
'use strict';
const fs = require('fs');
const validator = require('gltf-validator');

const WARNING = 1;

async function main(paths) {
    let failures = 0;
    for (const path of paths) {
        const report = await validator.validateBytes(new Uint8Array(fs.readFileSync(path)));
        const faults = report.issues.messages.filter((message) => message.severity <= WARNING);
        for (const fault of faults)
            console.error(`${path}: ${fault.pointer}: ${fault.message} [${fault.code}]`);
        failures += faults.length > 0;
    }
    console.log(`${paths.length - failures} of ${paths.length} GLB files are valid`);
    process.exitCode = failures || !paths.length ? 1 : 0;
}

main(process.argv.slice(2));
