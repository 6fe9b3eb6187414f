import { crowd, playCrowd } from "./support/crowd.ts";
import { race, ratio } from "./support/race.ts";
import { report } from "./support/report.ts";

const UNITS = 1000;
const STEPS = 20;

const alone = crowd({ units: UNITS });
const cascade = crowd({ units: UNITS, chain: STEPS - 1 });
const size = `${Math.round(JSON.stringify(alone.match.state).length / 1000)} kB`;

const contestants = {
  clone: () => structuredClone(alone.match.state) && 1,
  step: () => playCrowd(cascade).length * STEPS,
  action: () => playCrowd(alone).length,
};
const rates = await race(contestants, { rounds: 21 });

report(`a step of ${size}, in a cascade of ${STEPS}, ÷ structuredClone`, ratio(rates.step, rates.clone), {
  atLeast: 6,
});
report("a whole action of one step, which also copies the state", ratio(rates.action, rates.clone));
