import { game, watch } from "./board.js";

watch(`${game.dataset.path}/live?tv=true`, `${game.dataset.path}/tv`);
