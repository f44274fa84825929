// Runs Khronos's validator on the files named, and fails on any error or warning.
import { readFileSync } from 'node:fs';
import validator from 'gltf-validator';

const files = process.argv.slice(2);
for (const file of files) {
  const { issues } = await validator.validateBytes(new Uint8Array(readFileSync(file)), { maxIssues: 20 });
  if (issues.numErrors + issues.numWarnings > 0) {
    console.error(file, issues.messages);
    process.exitCode = 1;
  }
}
console.log(`${files.length} files checked`);
