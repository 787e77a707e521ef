/** Model-written sentences, with rewrites for the relay to answer with. */

export const CHANGED = "The update broke my printer 🖨️ last night.";
export const CHANGED_TO = [
  "Last night, my printer 🖨️ was broken by the update.",
  "When the update came last night, my printer 🖨️ stopped working.",
] as const;
export const ITEM = "I tried the old driver, but it did not help.";
export const ITEM_TO = "Although I tried the old driver, it did not help.";
export const STUBBORN = "Support told me to buy a new one, which I cannot afford right now.";

export const DRAFT = `🍞 ${CHANGED} Any ideas?\n\n- ${ITEM}\n- ${STUBBORN}\n`;
export const REWORDED = DRAFT.replace(CHANGED, CHANGED_TO[0]).replace(ITEM, ITEM_TO);

export const SCRIPT = {
  [CHANGED]: [...CHANGED_TO],
  "Any ideas?": "too_short",
  [ITEM]: [ITEM_TO],
  [STUBBORN]: "no_good_rewrite",
};
