// Whether the map or the fight has the stage. The question decides, unless the player says so.

import { button } from "../common/controls.js";
import { optionsSoFar, thingOf } from "./choosing.js";
import { currentPrompt, table } from "./store.js";

// The player's own wish, which lasts until the next question.
let wish = null;

function hasBoth() {
  const { map, fighters } = table.state.view;
  return Boolean(map) && fighters.length > 0;
}

function isOnMap(option) {
  const thing = thingOf(option) ?? "";
  return (
    thing.startsWith("cell:") ||
    (thing.startsWith("piece:") && !table.state.view.fighters.includes(option.piece))
  );
}

export function showsMap() {
  if (!hasBoth()) return Boolean(table.state.view.map);
  const prompt = currentPrompt();
  if (wish && wish.prompt === prompt?.id) return wish.isMap;
  const options =
    prompt?.question === "CONFIRM" ? optionsSoFar().slice(-1) : (prompt?.options ?? []);
  return options.some(isOnMap);
}

export function sceneSwitch() {
  const isMap = showsMap();
  const change = () => (wish = { prompt: currentPrompt()?.id, isMap: !isMap });
  return hasBoth() && button(isMap ? "看战场" : "看地图", change);
}
