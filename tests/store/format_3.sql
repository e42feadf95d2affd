-- A database as version 2.0 wrote it. Never regenerate it after that release: later versions must go on opening it.
-- It has a kept match, a claim, an earlier holder, a round and a tournament in progress, and an erasure just begun.
-- The guests' tokens are token-of-ann, token-of-bo, token-of-bo2 and token-of-di.
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL,
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0004');
CREATE TABLE claims (
	code TEXT NOT NULL,
	guest TEXT NOT NULL,
	member TEXT NOT NULL,
	asked_at DOUBLE NOT NULL,
	declined_at DOUBLE,
	told BOOLEAN NOT NULL,
	PRIMARY KEY (code, guest)
);
INSERT INTO "claims" VALUES('1W8R9265','gfe6a03e58ab09a7f','m2',1.79860687412794804573e+09,NULL,0);
CREATE TABLE deleted_rooms (
	code TEXT NOT NULL,
	deleted_at DOUBLE NOT NULL,
	PRIMARY KEY (code)
);
CREATE TABLE device_links (
	guest TEXT NOT NULL,
	hash TEXT NOT NULL,
	expires_at DOUBLE NOT NULL,
	PRIMARY KEY (guest),
	UNIQUE (hash)
);
CREATE TABLE earlier_holders (
	code TEXT NOT NULL,
	member TEXT NOT NULL,
	guest TEXT NOT NULL,
	lost_at DOUBLE NOT NULL,
	until DOUBLE NOT NULL,
	was_opener BOOLEAN NOT NULL,
	PRIMARY KEY (code, member, guest)
);
INSERT INTO "earlier_holders" VALUES('1W8R9265','m2','gcb1088a2c730d238',1.79860687405459618564e+09,1.79921167405459618568e+09,0);
CREATE TABLE facts (
	name TEXT NOT NULL,
	value TEXT NOT NULL,
	PRIMARY KEY (name)
);
INSERT INTO "facts" VALUES('signing_key','f6b2ab93ec8848cfe55b3189aba7d2595b0748e87b7284c53c109c10e14c79e1');
CREATE TABLE guests (
	id TEXT NOT NULL,
	name TEXT NOT NULL, picture TEXT DEFAULT '' NOT NULL, seen_at DOUBLE DEFAULT '0' NOT NULL,
	PRIMARY KEY (id)
);
INSERT INTO "guests" VALUES('g0e95af369195fc2b','Ann','',1.79860687331199646001e+09);
INSERT INTO "guests" VALUES('gcb1088a2c730d238','Bo','',1.79860687348798346514e+09);
INSERT INTO "guests" VALUES('g321e3c909d57d7f6','Bo','',1.79860687339241456989e+09);
INSERT INTO "guests" VALUES('gfe6a03e58ab09a7f','Di','',1.79860687341845178598e+09);
CREATE TABLE jobs (
	kind TEXT NOT NULL,
	subject TEXT NOT NULL,
	not_before DOUBLE NOT NULL,
	PRIMARY KEY (kind, subject)
);
INSERT INTO "jobs" VALUES('erase','g1ba9b6537bc04754',1.79860687553611516952e+09);
CREATE TABLE matches (
	code TEXT NOT NULL,
	last_round INTEGER NOT NULL,
	number INTEGER NOT NULL,
	first_round INTEGER NOT NULL,
	finished_at TEXT NOT NULL,
	rules TEXT NOT NULL,
	podium TEXT NOT NULL,
	PRIMARY KEY (code, last_round)
);
INSERT INTO "matches" VALUES('1W8R9265',1,1,1,'2026-12-30T05:01:13Z','{"decks":6,"reshuffle":"cut_card","face_up":true,"hit_soft_17":false,"blackjack_pays":"3:2","double":true,"split":true,"insurance":true,"surrender":true,"betting":true,"starting_chips":1000,"min_bet":5,"max_bet":500,"seats":7,"turn_seconds":0,"all_at_once":false,"match_rounds":0,"hints":false,"talk":true,"rebuys":true,"raise_every":0,"hole_card":true,"double_on":"any","double_after_split":true,"split_hands":4,"resplit_aces":false,"side_bets":false}','[[1,"m2",0],[2,"m1",-5],[2,"m3",-5]]');
CREATE TABLE members (
	code TEXT NOT NULL,
	id TEXT NOT NULL,
	guest TEXT NOT NULL,
	name TEXT NOT NULL,
	label TEXT NOT NULL,
	picture TEXT NOT NULL,
	bot BOOLEAN NOT NULL,
	removed BOOLEAN NOT NULL,
	banned BOOLEAN NOT NULL,
	erased BOOLEAN NOT NULL,
	alias_of TEXT,
	PRIMARY KEY (code, id)
);
INSERT INTO "members" VALUES('1W8R9265','m1','g0e95af369195fc2b','Ann','Ann','🐙',0,0,0,0,NULL);
INSERT INTO "members" VALUES('1W8R9265','m2','g321e3c909d57d7f6','Bo','Bo','🚀',0,0,0,0,NULL);
INSERT INTO "members" VALUES('1W8R9265','m3','g1ba9b6537bc04754','Zenobia','Zenobia','🐰',0,0,0,0,NULL);
INSERT INTO "members" VALUES('9ETA266Q','m1','g0e95af369195fc2b','Ann','Ann','🦊',0,0,0,0,NULL);
INSERT INTO "members" VALUES('9ETA266Q','m2','gfe6a03e58ab09a7f','Di','Di','🐼',0,0,0,0,NULL);
CREATE TABLE messages (
	code TEXT NOT NULL,
	number INTEGER NOT NULL,
	member TEXT NOT NULL,
	text TEXT NOT NULL,
	"key" TEXT NOT NULL,
	PRIMARY KEY (code, number)
);
INSERT INTO "messages" VALUES('1W8R9265',1,'m2','Good night','');
INSERT INTO "messages" VALUES('1W8R9265',2,'m3','Zenobia was here','');
CREATE TABLE players (
	code TEXT NOT NULL,
	member TEXT NOT NULL,
	chips BIGINT NOT NULL,
	net BIGINT NOT NULL,
	match_score BIGINT NOT NULL,
	bot BOOLEAN NOT NULL,
	rounds INTEGER NOT NULL,
	wins INTEGER NOT NULL,
	rebuys INTEGER NOT NULL,
	match_rounds INTEGER NOT NULL,
	matches INTEGER NOT NULL,
	matches_won INTEGER NOT NULL,
	colour INTEGER NOT NULL,
	PRIMARY KEY (code, member)
);
INSERT INTO "players" VALUES('1W8R9265','m1',10000,-50,0,0,1,0,0,0,1,0,0);
INSERT INTO "players" VALUES('1W8R9265','m2',10000,0,0,0,1,0,0,0,1,1,1);
INSERT INTO "players" VALUES('1W8R9265','m3',10000,-50,0,0,1,0,0,0,1,0,2);
INSERT INTO "players" VALUES('TE61E0SM','m2',10000,0,0,0,0,0,0,0,0,0,0);
INSERT INTO "players" VALUES('TE61E0SM','m1',10000,0,0,0,0,0,0,0,0,0,1);
CREATE TABLE plays (
	code TEXT NOT NULL,
	member TEXT NOT NULL,
	number INTEGER NOT NULL,
	seat INTEGER NOT NULL,
	PRIMARY KEY (code, member, number, seat)
)
 WITHOUT ROWID

;
INSERT INTO "plays" VALUES('1W8R9265','m1',1,1);
INSERT INTO "plays" VALUES('1W8R9265','m2',1,2);
INSERT INTO "plays" VALUES('1W8R9265','m3',1,3);
CREATE TABLE practice (
	guest TEXT NOT NULL,
	version INTEGER NOT NULL,
	used_at DOUBLE NOT NULL,
	state TEXT NOT NULL,
	PRIMARY KEY (guest)
);
CREATE TABLE room_names (
	code TEXT NOT NULL,
	name TEXT NOT NULL,
	PRIMARY KEY (code)
);
INSERT INTO "room_names" VALUES('1W8R9265','Friday');
INSERT INTO "room_names" VALUES('9ETA266Q','Cup');
CREATE TABLE rooms (
	code TEXT NOT NULL,
	roster TEXT NOT NULL,
	kind TEXT NOT NULL,
	phase TEXT NOT NULL,
	version BIGINT NOT NULL,
	format INTEGER NOT NULL,
	size INTEGER NOT NULL,
	active_at DOUBLE NOT NULL,
	due DOUBLE,
	roster_version BIGINT DEFAULT '0' NOT NULL,
	absent_version BIGINT DEFAULT '0' NOT NULL,
	talk_version BIGINT DEFAULT '0' NOT NULL,
	state TEXT NOT NULL,
	PRIMARY KEY (code)
);
INSERT INTO "rooms" VALUES('1W8R9265','1W8R9265','table','playing',20,3,1,1.79860687417543101311e+09,NULL,18,15,6,'{"code":"1W8R9265","opener":"m1","host":"m1","named_by":"","active_at":1798606874.175431,"recovered_by":0,"version":20,"name":"","roster":{},"rules":{"decks":6,"reshuffle":"cut_card","face_up":true,"hit_soft_17":false,"blackjack_pays":"3:2","double":true,"split":true,"insurance":true,"surrender":true,"betting":true,"starting_chips":1000,"min_bet":5,"max_bet":500,"seats":7,"turn_seconds":0,"all_at_once":false,"match_rounds":0,"hints":false,"talk":true,"rebuys":true,"raise_every":0,"hole_card":true,"double_on":"any","double_after_split":true,"split_hands":4,"resplit_aces":false,"side_bets":false},"shoe":{"decks":6,"counts":"5666566666566656656666665666666666656656666665665666"},"secret":"3a4ccd8ab137500ef9407b02c82359e40d40ef734b89bb73b7cbe6c1c9bf2a55","seats":{"m1":{"number":1,"player":{"member":"m1","chips":10000,"rounds":1,"net":-50,"matches":1},"bet":50,"last_bet":50},"m2":{"number":2,"player":{"member":"m2","chips":10000,"rounds":1,"matches":1,"matches_won":1,"colour":1},"bet":50,"last_bet":50}},"round":{"number":2,"deal":{"secret":"3a4ccd8ab137500ef9407b02c82359e40d40ef734b89bb73b7cbe6c1c9bf2a55","seeds":["",""],"opening_counts":"5666566666566656656666665666666666656656666665665666","shoe":{"decks":6,"counts":"5665566666566656656665665665665666655656666665655666"},"draws":["QS","7S","8H","TC","6D","AS"],"reshuffled":false},"house":["6D","AS"],"entries":{"1":{"seat":1,"member":"m1","chips":10000,"bet":50,"hands":[{"cards":["QS","7S"],"stake":50}]},"2":{"seat":2,"member":"m2","chips":10000,"bet":50,"hands":[{"cards":["8H","TC"],"stake":50}]}},"step":"playing","turn":[1],"moves":[]},"rounds_played":1,"match_played":0,"paused":false,"locked":false,"finished":false,"clocks":{},"turned_at":20,"acted_at":{},"absent":{},"talk":[],"tournament":null,"matches_played":1,"podium":null,"last_rules":null,"merging":[],"unseated_heirs":[],"said":2}');
INSERT INTO "rooms" VALUES('9ETA266Q','9ETA266Q','tournament','playing',4,3,2,1.79860687435260415073e+09,0.0,3,0,0,'{"code":"9ETA266Q","opener":"m1","host":"m1","named_by":"","active_at":1798606874.3526042,"recovered_by":0,"version":4,"name":"","roster":{},"rules":{"decks":6,"reshuffle":"cut_card","face_up":true,"hit_soft_17":false,"blackjack_pays":"3:2","double":true,"split":true,"insurance":true,"surrender":true,"betting":true,"starting_chips":1000,"min_bet":25,"max_bet":500,"seats":7,"turn_seconds":600,"all_at_once":true,"match_rounds":1,"hints":false,"talk":true,"rebuys":false,"raise_every":4,"hole_card":true,"double_on":"any","double_after_split":true,"split_hands":4,"resplit_aces":false,"side_bets":false},"stages":1,"phase":"playing","stage":1,"entrants":{"m1":{"member":"m1","scores":{"1":0}},"m2":{"member":"m2","scores":{"1":0}}},"seatings":[{"code":"TE61E0SM","stage":1,"members":["m2","m1"]}],"paused_at":null,"break_ends":null}');
INSERT INTO "rooms" VALUES('TE61E0SM','9ETA266Q','table','betting',1,3,0,1.79860687435260415073e+09,1.79860747435260415073e+09,0,0,0,'{"code":"TE61E0SM","opener":"m1","host":"m1","named_by":"","active_at":1798606874.3526042,"recovered_by":0,"version":1,"name":"","roster":{},"rules":{"decks":6,"reshuffle":"cut_card","face_up":true,"hit_soft_17":false,"blackjack_pays":"3:2","double":true,"split":true,"insurance":true,"surrender":true,"betting":true,"starting_chips":1000,"min_bet":25,"max_bet":500,"seats":7,"turn_seconds":600,"all_at_once":true,"match_rounds":1,"hints":false,"talk":true,"rebuys":false,"raise_every":4,"hole_card":true,"double_on":"any","double_after_split":true,"split_hands":4,"resplit_aces":false,"side_bets":false},"shoe":{"decks":6,"counts":"6666666666666666666666666666666666666666666666666666"},"secret":"35fcf7efd30102497a9a82f3619dca5f85c2a96f1148ba1277d949d2ee2651c8","seats":{"m2":{"number":1,"player":{"member":"m2","chips":10000}},"m1":{"number":2,"player":{"member":"m1","chips":10000,"colour":1}}},"round":null,"rounds_played":0,"match_played":0,"paused":false,"locked":false,"finished":false,"clocks":{"1":1798607474.3526042,"2":1798607474.3526042},"turned_at":1,"acted_at":{},"absent":{},"talk":[],"tournament":"9ETA266Q","matches_played":0,"podium":null,"last_rules":null,"merging":[],"unseated_heirs":[],"said":0}');
CREATE TABLE rounds (
	code TEXT NOT NULL,
	number INTEGER NOT NULL,
	results TEXT NOT NULL,
	record TEXT NOT NULL,
	PRIMARY KEY (code, number)
);
INSERT INTO "rounds" VALUES('1W8R9265',1,'[[1,1,"m1",50,-50,9950,false,false,"2","4T/hsdr/s",0,0],[1,2,"m2",50,0,10000,false,false,"2","9A/hsdr/s",0,0],[1,3,"m3",50,-50,9950,false,false,"2","7T/hsdr/s",0,0]]','{"number":1,"finished_at":"2026-12-30T05:01:13Z","rules":{"decks":6,"reshuffle":"cut_card","face_up":true,"hit_soft_17":false,"blackjack_pays":"3:2","double":true,"split":true,"insurance":true,"surrender":true,"betting":true,"starting_chips":1000,"min_bet":5,"max_bet":500,"seats":7,"turn_seconds":0,"all_at_once":false,"match_rounds":0,"hints":false,"talk":true,"rebuys":true,"raise_every":0,"hole_card":true,"double_on":"any","double_after_split":true,"split_hands":4,"resplit_aces":false,"side_bets":false},"house":{"cards":["2C","3H","QD","5D"],"score":20},"guests":[{"seat":1,"guest":"m1","name":"","bet":5,"insurance":0,"net":-5,"hands":[{"cards":["KC","4H"],"score":14,"bet":5,"outcome":"lose"}],"chips":1000,"side_bets":{},"former":false},{"seat":2,"guest":"m2","name":"","bet":5,"insurance":0,"net":0,"hands":[{"cards":["9S","AC"],"score":20,"bet":5,"outcome":"push"}],"chips":1000,"side_bets":{},"former":false},{"seat":3,"guest":"m3","name":"","bet":5,"insurance":0,"net":-5,"hands":[{"cards":["7C","TH"],"score":17,"bet":5,"outcome":"lose"}],"chips":1000,"side_bets":{},"former":false}],"moves":[{"seat":1,"action":"stand","automatic":false},{"seat":2,"action":"stand","automatic":false},{"seat":3,"action":"stand","automatic":false}],"deal":{"commitment":"d014331b7691a779a4571b77bae82474b54eecfe2fd65650faf11418c05c480c","secret":"01045d6c4e59e0de907a71cb1fab93dca0af4dedccd3b5a201c29caa5a0f97d5","seeds":["","",""],"shoe":"6666666666666666666666666666666666666666666666666666","draws":["KC","4H","9S","AC","7C","TH","2C","3H","QD","5D"]}}');
CREATE TABLE tokens (
	hash TEXT NOT NULL,
	guest TEXT NOT NULL,
	PRIMARY KEY (hash)
);
INSERT INTO "tokens" VALUES('a3656c50c59b9dd17e7b7539929effb20169a63d77b0453e14162984b611c5f8','g0e95af369195fc2b');
INSERT INTO "tokens" VALUES('cd4a04a5c62365c8d53fbb42985767b1b8244af26997ba0bd8cafe0604fbb4bf','gcb1088a2c730d238');
INSERT INTO "tokens" VALUES('7d3fd433e414728ba48d61ca165537d4022afdad08fa147a5998d24c4306284f','g321e3c909d57d7f6');
INSERT INTO "tokens" VALUES('0c86095c5920bbd0565d7b28823837f2a20d166e0110ab63dac11178b904cf0c','gfe6a03e58ab09a7f');
CREATE INDEX ix_tokens_guest ON tokens (guest);
CREATE UNIQUE INDEX ix_matches_number ON matches (code, number);
CREATE INDEX ix_rooms_due ON rooms (due) WHERE due IS NOT NULL;
CREATE INDEX ix_rooms_roster ON rooms (roster);
CREATE INDEX ix_deleted_rooms_deleted_at ON deleted_rooms (deleted_at);
CREATE INDEX ix_members_guest ON members (guest);
CREATE INDEX ix_earlier_holders_guest ON earlier_holders (guest);
CREATE INDEX ix_claims_guest ON claims (guest);
COMMIT;
