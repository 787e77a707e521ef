import { expect, test } from "./harness/fixtures";
import { CASUAL, CHATBOT } from "./pages/texts";

// If this fails after a change of model, the other browser tests fail for the same reason.
test("the model flags the chatbot samples whole, and the others not at all", async ({ server }) => {
  for (const text of CHATBOT) expect(await server.flaggedIn(text)).toEqual([text]);
  for (const text of CASUAL) expect(await server.flaggedIn(text)).toEqual([]);
});
