import "./moves.js";
import "./ahead.js";
import "./chips.js";
import "./keys.js";
import "./forgetting.js";
import "./attention.js";
import "./talk.js";
import "./sheets/contents.js";
import "./drafts.js";
import "./guide.js";
import "./last_result.js";
import { game } from "./board.js";
import { showPreferences } from "../shared/preferences.js";
import { keepScreenOn } from "../shared/wake_lock.js";

game.addEventListener("board", showPreferences);
keepScreenOn();
