import "./input/moves.js";
import "./input/ahead.js";
import "./input/chips.js";
import "./input/keys.js";
import "./forgetting.js";
import "./host_away.js"; // before what announces it
import "./attention.js";
import "./talk.js";
import "./sheets/contents.js";
import "./input/drafts.js";
import "./guide.js";
import "./count.js";
import "./last_result.js";
import { game } from "./board.js";
import { showPreferences } from "../shared/preferences.js";
import { keepScreenOn } from "../shared/wake_lock.js";

game.addEventListener("board", showPreferences);
keepScreenOn();
