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
INSERT INTO "claims" VALUES('8CQQ3EF8','gc4ba3430e5ea47e8','m2',1.79860896422727918617e+09,NULL,0);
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
INSERT INTO "earlier_holders" VALUES('8CQQ3EF8','m2','ga9062079f87d678c',1.7986089641860997677e+09,1.79921376418609976766e+09,0);
CREATE TABLE facts (
	name TEXT NOT NULL,
	value TEXT NOT NULL,
	PRIMARY KEY (name)
);
INSERT INTO "facts" VALUES('signing_key','a0f226ceea33119904ab2e01ba7c9ec0c1828f997f4589b956b1a60cced22987');
CREATE TABLE guests (
	id TEXT NOT NULL,
	name TEXT NOT NULL, picture TEXT DEFAULT '' NOT NULL, seen_at DOUBLE DEFAULT '0' NOT NULL,
	PRIMARY KEY (id)
);
INSERT INTO "guests" VALUES('gcafebb956897e234','Ann','',1.79860896385189151765e+09);
INSERT INTO "guests" VALUES('ga9062079f87d678c','Bo','',1.79860896389792060856e+09);
INSERT INTO "guests" VALUES('g183fc1dd97fca0cf','Bo','',1.79860896391534781451e+09);
INSERT INTO "guests" VALUES('gc4ba3430e5ea47e8','Di','',1.79860896392852854727e+09);
CREATE TABLE jobs (
	kind TEXT NOT NULL,
	subject TEXT NOT NULL,
	not_before DOUBLE NOT NULL,
	PRIMARY KEY (kind, subject)
);
INSERT INTO "jobs" VALUES('erase','g3874a9a6a248f4f2',1.79860896555098462106e+09);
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
INSERT INTO "matches" VALUES('8CQQ3EF8',1,1,1,'2026-12-30T05:36:04Z','{"decks":6,"reshuffle":"cut_card","face_up":true,"hit_soft_17":false,"blackjack_pays":"3:2","double":true,"split":true,"insurance":true,"surrender":true,"betting":true,"starting_chips":1000,"min_bet":5,"max_bet":500,"seats":7,"turn_seconds":0,"all_at_once":false,"match_rounds":0,"hints":false,"talk":true,"rebuys":true,"raise_every":0,"hole_card":true,"double_on":"any","double_after_split":true,"split_hands":4,"resplit_aces":false,"side_bets":false}','[[1,"m1",-5],[1,"m2",-5],[1,"m3",-5]]');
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
INSERT INTO "members" VALUES('8CQQ3EF8','m1','gcafebb956897e234','Ann','Ann','🦁',0,0,0,0,NULL);
INSERT INTO "members" VALUES('8CQQ3EF8','m2','g183fc1dd97fca0cf','Bo','Bo','🐧',0,0,0,0,NULL);
INSERT INTO "members" VALUES('8CQQ3EF8','m3','g3874a9a6a248f4f2','Zenobia','Zenobia','🌵',0,0,0,0,NULL);
INSERT INTO "members" VALUES('5J7EFNP2','m1','gcafebb956897e234','Ann','Ann','🦊',0,0,0,0,NULL);
INSERT INTO "members" VALUES('5J7EFNP2','m2','gc4ba3430e5ea47e8','Di','Di','🐼',0,0,0,0,NULL);
CREATE TABLE messages (
	code TEXT NOT NULL,
	number INTEGER NOT NULL,
	member TEXT NOT NULL,
	text TEXT NOT NULL,
	"key" TEXT NOT NULL,
	PRIMARY KEY (code, number)
);
INSERT INTO "messages" VALUES('8CQQ3EF8',1,'m2','Good night','');
INSERT INTO "messages" VALUES('8CQQ3EF8',2,'m3','Zenobia was here','');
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
INSERT INTO "players" VALUES('8CQQ3EF8','m1',10000,-50,0,0,1,0,0,0,1,1,0);
INSERT INTO "players" VALUES('8CQQ3EF8','m2',10000,-50,0,0,1,0,0,0,1,1,1);
INSERT INTO "players" VALUES('8CQQ3EF8','m3',10000,-50,0,0,1,0,0,0,1,1,2);
INSERT INTO "players" VALUES('QRJCHY6J','m2',10000,0,0,0,0,0,0,0,0,0,0);
INSERT INTO "players" VALUES('QRJCHY6J','m1',10000,0,0,0,0,0,0,0,0,0,1);
CREATE TABLE plays (
	code TEXT NOT NULL,
	member TEXT NOT NULL,
	number INTEGER NOT NULL,
	seat INTEGER NOT NULL,
	PRIMARY KEY (code, member, number, seat)
)
 WITHOUT ROWID

;
INSERT INTO "plays" VALUES('8CQQ3EF8','m1',1,1);
INSERT INTO "plays" VALUES('8CQQ3EF8','m2',1,2);
INSERT INTO "plays" VALUES('8CQQ3EF8','m3',1,3);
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
INSERT INTO "room_names" VALUES('8CQQ3EF8','Friday');
INSERT INTO "room_names" VALUES('5J7EFNP2','Cup');
CREATE TABLE rooms (
	code TEXT NOT NULL,
	roster TEXT NOT NULL,
	owner TEXT,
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
INSERT INTO "rooms" VALUES('8CQQ3EF8','8CQQ3EF8',NULL,'table','playing',20,3,1,1.79860896426450586321e+09,NULL,18,15,6,'{"code":"8CQQ3EF8","opener":"m1","host":"m1","named_by":"","active_at":1798608964.2645059,"recovered_by":0,"version":20,"name":"","roster":{},"rules":{"decks":6,"reshuffle":"cut_card","face_up":true,"hit_soft_17":false,"blackjack_pays":"3:2","double":true,"split":true,"insurance":true,"surrender":true,"betting":true,"starting_chips":1000,"min_bet":5,"max_bet":500,"seats":7,"turn_seconds":0,"all_at_once":false,"match_rounds":0,"hints":false,"talk":true,"rebuys":true,"raise_every":0,"hole_card":true,"double_on":"any","double_after_split":true,"split_hands":4,"resplit_aces":false,"side_bets":false},"shoe":{"decks":6,"counts":"6666666666656666666666566666666655666566655666656666"},"secret":"cca51b6748c6b3047635496d96d5188322e967a05bf669b40bd5bdbd2d90b716","seats":{"m1":{"number":1,"player":{"member":"m1","chips":10000,"rounds":1,"net":-50,"matches":1,"matches_won":1},"bet":50,"last_bet":50},"m2":{"number":2,"player":{"member":"m2","chips":10000,"rounds":1,"net":-50,"matches":1,"matches_won":1,"colour":1},"bet":50,"last_bet":50}},"round":{"number":2,"deal":{"secret":"cca51b6748c6b3047635496d96d5188322e967a05bf669b40bd5bdbd2d90b716","seeds":["",""],"opening_counts":"6666666666656666666666566666666655666566655666656666","shoe":{"decks":6,"counts":"6666656656646666666666566666666645656556655666656666"},"draws":["TH","3S","2D","3C","9S","9C"],"reshuffled":false},"house":["9S","9C"],"entries":{"1":{"seat":1,"member":"m1","chips":10000,"bet":50,"hands":[{"cards":["TH","3S"],"stake":50}]},"2":{"seat":2,"member":"m2","chips":10000,"bet":50,"hands":[{"cards":["2D","3C"],"stake":50}]}},"step":"playing","turn":[1],"moves":[]},"rounds_played":1,"match_played":0,"paused":false,"locked":false,"finished":false,"clocks":{},"turned_at":20,"acted_at":{},"absent":{},"talk":[],"tournament":null,"matches_played":1,"podium":null,"last_rules":null,"merging":[],"unseated_heirs":[],"said":2}');
INSERT INTO "rooms" VALUES('5J7EFNP2','5J7EFNP2',NULL,'tournament','playing',4,3,2,1.79860896434882783882e+09,0.0,3,0,0,'{"code":"5J7EFNP2","opener":"m1","host":"m1","named_by":"","active_at":1798608964.3488278,"recovered_by":0,"version":4,"name":"","roster":{},"rules":{"decks":6,"reshuffle":"cut_card","face_up":true,"hit_soft_17":false,"blackjack_pays":"3:2","double":true,"split":true,"insurance":true,"surrender":true,"betting":true,"starting_chips":1000,"min_bet":25,"max_bet":500,"seats":7,"turn_seconds":600,"all_at_once":true,"match_rounds":1,"hints":false,"talk":true,"rebuys":false,"raise_every":4,"hole_card":true,"double_on":"any","double_after_split":true,"split_hands":4,"resplit_aces":false,"side_bets":false},"stages":1,"phase":"playing","stage":1,"entrants":{"m1":{"member":"m1","scores":{"1":0}},"m2":{"member":"m2","scores":{"1":0}}},"seatings":[{"code":"QRJCHY6J","stage":1,"members":["m2","m1"]}],"paused_at":null,"break_ends":null}');
INSERT INTO "rooms" VALUES('QRJCHY6J','5J7EFNP2',NULL,'table','betting',1,3,0,1.79860896434882783882e+09,1.79860956434882783886e+09,0,0,0,'{"code":"QRJCHY6J","opener":"m1","host":"m1","named_by":"","active_at":1798608964.3488278,"recovered_by":0,"version":1,"name":"","roster":{},"rules":{"decks":6,"reshuffle":"cut_card","face_up":true,"hit_soft_17":false,"blackjack_pays":"3:2","double":true,"split":true,"insurance":true,"surrender":true,"betting":true,"starting_chips":1000,"min_bet":25,"max_bet":500,"seats":7,"turn_seconds":600,"all_at_once":true,"match_rounds":1,"hints":false,"talk":true,"rebuys":false,"raise_every":4,"hole_card":true,"double_on":"any","double_after_split":true,"split_hands":4,"resplit_aces":false,"side_bets":false},"shoe":{"decks":6,"counts":"6666666666666666666666666666666666666666666666666666"},"secret":"79e58754c91203fd98f584008f450cca4c8ad217487f8de3173e5031c167526e","seats":{"m2":{"number":1,"player":{"member":"m2","chips":10000}},"m1":{"number":2,"player":{"member":"m1","chips":10000,"colour":1}}},"round":null,"rounds_played":0,"match_played":0,"paused":false,"locked":false,"finished":false,"clocks":{"1":1798609564.3488278,"2":1798609564.3488278},"turned_at":1,"acted_at":{},"absent":{},"talk":[],"tournament":"5J7EFNP2","matches_played":0,"podium":null,"last_rules":null,"merging":[],"unseated_heirs":[],"said":0}');
CREATE TABLE rounds (
	code TEXT NOT NULL,
	number INTEGER NOT NULL,
	results TEXT NOT NULL,
	record TEXT NOT NULL,
	PRIMARY KEY (code, number)
);
INSERT INTO "rounds" VALUES('8CQQ3EF8',1,'[[1,1,"m1",50,-50,9950,false,false,"T","9T/hsdr/s",0,0],[1,2,"m2",50,-50,9950,false,false,"T","39/hsdr/s",0,0],[1,3,"m3",50,-50,9950,false,false,"T","6T/hsdr/s",0,0]]','{"number":1,"finished_at":"2026-12-30T05:36:04Z","rules":{"decks":6,"reshuffle":"cut_card","face_up":true,"hit_soft_17":false,"blackjack_pays":"3:2","double":true,"split":true,"insurance":true,"surrender":true,"betting":true,"starting_chips":1000,"min_bet":5,"max_bet":500,"seats":7,"turn_seconds":0,"all_at_once":false,"match_rounds":0,"hints":false,"talk":true,"rebuys":true,"raise_every":0,"hole_card":true,"double_on":"any","double_after_split":true,"split_hands":4,"resplit_aces":false,"side_bets":false},"house":{"cards":["QS","JD"],"score":20},"guests":[{"seat":1,"guest":"m1","name":"","bet":5,"insurance":0,"net":-5,"hands":[{"cards":["9C","TD"],"score":19,"bet":5,"outcome":"lose"}],"chips":1000,"side_bets":{},"former":false},{"seat":2,"guest":"m2","name":"","bet":5,"insurance":0,"net":-5,"hands":[{"cards":["9D","3S"],"score":12,"bet":5,"outcome":"lose"}],"chips":1000,"side_bets":{},"former":false},{"seat":3,"guest":"m3","name":"","bet":5,"insurance":0,"net":-5,"hands":[{"cards":["6H","JH"],"score":16,"bet":5,"outcome":"lose"}],"chips":1000,"side_bets":{},"former":false}],"moves":[{"seat":1,"action":"stand","automatic":false},{"seat":2,"action":"stand","automatic":false},{"seat":3,"action":"stand","automatic":false}],"deal":{"commitment":"22f39b725b1c658ef49831c934411202e398b9ca1be3996a607df3ac7f585b1a","secret":"8f0f797a5310df86273a76576d2900d4ed51d472362cdeacb1612447161b19c2","seeds":["","",""],"shoe":"6666666666666666666666666666666666666666666666666666","draws":["9C","TD","9D","3S","6H","JH","QS","JD"]}}');
CREATE TABLE tokens (
	hash TEXT NOT NULL,
	guest TEXT NOT NULL,
	PRIMARY KEY (hash)
);
INSERT INTO "tokens" VALUES('a3656c50c59b9dd17e7b7539929effb20169a63d77b0453e14162984b611c5f8','gcafebb956897e234');
INSERT INTO "tokens" VALUES('cd4a04a5c62365c8d53fbb42985767b1b8244af26997ba0bd8cafe0604fbb4bf','ga9062079f87d678c');
INSERT INTO "tokens" VALUES('7d3fd433e414728ba48d61ca165537d4022afdad08fa147a5998d24c4306284f','g183fc1dd97fca0cf');
INSERT INTO "tokens" VALUES('0c86095c5920bbd0565d7b28823837f2a20d166e0110ab63dac11178b904cf0c','gc4ba3430e5ea47e8');
CREATE INDEX ix_tokens_guest ON tokens (guest);
CREATE UNIQUE INDEX ix_matches_number ON matches (code, number);
CREATE INDEX ix_rooms_roster ON rooms (roster);
CREATE INDEX ix_rooms_due ON rooms (due) WHERE due IS NOT NULL;
CREATE UNIQUE INDEX ix_rooms_owner ON rooms (owner);
CREATE INDEX ix_deleted_rooms_deleted_at ON deleted_rooms (deleted_at);
CREATE INDEX ix_members_guest ON members (guest);
CREATE INDEX ix_earlier_holders_guest ON earlier_holders (guest);
CREATE INDEX ix_claims_guest ON claims (guest);
COMMIT;
