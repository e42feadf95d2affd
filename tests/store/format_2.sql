-- A database as version 1.1 wrote it. Never regenerate it: later versions must go on opening this one.
-- It has a kept match, a ban, a claim, a round and a tournament in progress, and an erasure that a kill cut short.
-- The guests' tokens are token-of-ann, token-of-bo, token-of-cy and token-of-di.
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL,
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0002');
CREATE TABLE deleted_tables (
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
CREATE TABLE entrants (
	code TEXT NOT NULL,
	guest TEXT NOT NULL,
	PRIMARY KEY (code, guest)
);
INSERT INTO "entrants" VALUES('14TTREDV','g2a70d636a842e1ff');
INSERT INTO "entrants" VALUES('14TTREDV','gd3788d9e036cdf53');
CREATE TABLE former_plays (
	code TEXT NOT NULL,
	guest TEXT NOT NULL,
	number INTEGER NOT NULL,
	seat INTEGER NOT NULL,
	PRIMARY KEY (code, guest, number, seat)
)
 WITHOUT ROWID

;
CREATE TABLE guests (
	id TEXT NOT NULL,
	name TEXT NOT NULL, picture TEXT DEFAULT '' NOT NULL, seen_at DOUBLE DEFAULT '0' NOT NULL,
	PRIMARY KEY (id)
);
INSERT INTO "guests" VALUES('g2a70d636a842e1ff','Ann','',1.79828150690617609018e+09);
INSERT INTO "guests" VALUES('gd3788d9e036cdf53','Bo','',1.79828150693923783298e+09);
INSERT INTO "guests" VALUES('gd75039f9cb6737d8','Cy','',1.79828150694462752341e+09);
INSERT INTO "guests" VALUES('gacd95feef0541d45','Di','',1.79828150697235584262e+09);
CREATE TABLE jobs (
	kind TEXT NOT NULL,
	subject TEXT NOT NULL,
	turn BIGINT NOT NULL,
	state TEXT NOT NULL,
	PRIMARY KEY (kind, subject, turn)
);
INSERT INTO "jobs" VALUES('erase','gf5523c2983b88339',0,'{"type":"erase","name":"Zenobia","not_before":1798281510.1621819,"code":"","done":0}');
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
INSERT INTO "matches" VALUES('VWK8QTRC',1,1,1,'2026-12-26T10:38:27Z','{"decks":6,"reshuffle":"cut_card","face_up":true,"hit_soft_17":false,"blackjack_pays":"3:2","double":true,"split":true,"insurance":true,"surrender":false,"betting":true,"starting_chips":1000,"min_bet":5,"max_bet":500,"seats":7,"turn_seconds":0,"all_at_once":false,"match_rounds":0,"hints":false,"talk":true,"rebuys":true,"raise_every":0,"hole_card":false,"double_on":"9-11","double_after_split":true,"split_hands":4,"resplit_aces":false,"side_bets":true}','[[1,"g2a70d636a842e1ff",5],[1,"gd3788d9e036cdf53",5],[1,"gd75039f9cb6737d8",5],[1,"gf5523c2983b88339",5]]');
CREATE TABLE members (
	code TEXT NOT NULL,
	guest TEXT NOT NULL,
	name TEXT NOT NULL,
	label TEXT NOT NULL,
	chips BIGINT NOT NULL,
	bot BOOLEAN NOT NULL,
	removed BOOLEAN NOT NULL,
	rounds INTEGER NOT NULL,
	wins INTEGER NOT NULL,
	net BIGINT NOT NULL,
	rebuys INTEGER NOT NULL,
	match_rounds INTEGER NOT NULL,
	match_score BIGINT NOT NULL, banned BOOLEAN DEFAULT 0 NOT NULL, erased BOOLEAN DEFAULT 0 NOT NULL, matches INTEGER DEFAULT '0' NOT NULL, matches_won INTEGER DEFAULT '0' NOT NULL, colour INTEGER DEFAULT '0' NOT NULL, picture TEXT DEFAULT '' NOT NULL,
	PRIMARY KEY (code, guest)
);
INSERT INTO "members" VALUES('VWK8QTRC','g2a70d636a842e1ff','Ann','Ann',10000,0,0,1,1,50,0,0,0,0,0,1,1,0,'🐳');
INSERT INTO "members" VALUES('VWK8QTRC','gd3788d9e036cdf53','Bo','Bo',10000,0,0,1,1,50,0,0,0,0,0,1,1,1,'🐱');
INSERT INTO "members" VALUES('VWK8QTRC','gd75039f9cb6737d8','Cy','Cy',10000,0,1,1,1,50,0,0,0,1,0,1,1,2,'🐝');
INSERT INTO "members" VALUES('VWK8QTRC','gf5523c2983b88339','Former guest','Former guest',10000,0,1,1,1,50,0,0,0,0,1,1,1,3,'👤');
INSERT INTO "members" VALUES('QZPNDVCE','g2a70d636a842e1ff','Ann','Ann',10000,0,0,0,0,0,0,0,0,0,0,0,0,0,'🐳');
INSERT INTO "members" VALUES('QZPNDVCE','gd3788d9e036cdf53','Bo','Bo',10000,0,0,0,0,0,0,0,0,0,0,0,0,1,'🐱');
CREATE TABLE mentions (
	code TEXT NOT NULL,
	guest TEXT NOT NULL,
	PRIMARY KEY (code, guest)
);
INSERT INTO "mentions" VALUES('VWK8QTRC','gacd95feef0541d45');
CREATE TABLE messages (
	code TEXT NOT NULL,
	number INTEGER NOT NULL,
	guest TEXT NOT NULL,
	name TEXT NOT NULL,
	text TEXT NOT NULL, "key" TEXT DEFAULT '' NOT NULL,
	PRIMARY KEY (code, number)
);
INSERT INTO "messages" VALUES('VWK8QTRC',1,'gd3788d9e036cdf53','Bo','Good night','');
CREATE TABLE plays (
	code TEXT NOT NULL,
	guest TEXT NOT NULL,
	number INTEGER NOT NULL,
	seat INTEGER NOT NULL,
	PRIMARY KEY (code, guest, number, seat)
)
 WITHOUT ROWID

;
INSERT INTO "plays" VALUES('VWK8QTRC','g2a70d636a842e1ff',1,1);
INSERT INTO "plays" VALUES('VWK8QTRC','gd3788d9e036cdf53',1,2);
INSERT INTO "plays" VALUES('VWK8QTRC','gd75039f9cb6737d8',1,3);
INSERT INTO "plays" VALUES('VWK8QTRC','gf5523c2983b88339',1,4);
CREATE TABLE practice (
	guest TEXT NOT NULL,
	version INTEGER NOT NULL,
	used_at DOUBLE NOT NULL,
	state TEXT NOT NULL,
	PRIMARY KEY (guest)
);
INSERT INTO "practice" VALUES('g2a70d636a842e1ff',1,1.79828150893820905686e+09,'{"drills":{"1 False 1.0 False False False True any True 4 False":{"tally":{"answered":1},"missed":{"6T9":0.05993},"last":"6T9"}}}');
CREATE TABLE rounds (
	code TEXT NOT NULL,
	number INTEGER NOT NULL,
	results TEXT NOT NULL,
	record TEXT NOT NULL,
	PRIMARY KEY (code, number)
);
INSERT INTO "rounds" VALUES('VWK8QTRC',1,'[[1,1,"g2a70d636a842e1ff",50,50,10050,true,false,"4","88/hsp/s",0,0],[1,2,"gd3788d9e036cdf53",50,50,10050,true,false,"4","4A/hs/s",0,0],[1,3,"gd75039f9cb6737d8",50,50,10050,true,false,"4","88/hsp/s",0,0],[1,4,"gf5523c2983b88339",50,50,10050,true,false,"4","TT/hsp/s",0,0]]','{"number":1,"finished_at":"2026-12-26T10:38:27Z","rules":{"decks":6,"reshuffle":"cut_card","face_up":true,"hit_soft_17":false,"blackjack_pays":"3:2","double":true,"split":true,"insurance":true,"surrender":false,"betting":true,"starting_chips":1000,"min_bet":5,"max_bet":500,"seats":7,"turn_seconds":0,"all_at_once":false,"match_rounds":0,"hints":false,"talk":true,"rebuys":true,"raise_every":0,"hole_card":false,"double_on":"9-11","double_after_split":true,"split_hands":4,"resplit_aces":false,"side_bets":true},"house":{"cards":["4C","KC","TD"],"score":24},"guests":[{"seat":1,"guest":"g2a70d636a842e1ff","name":"Ann","bet":5,"insurance":0,"net":5,"hands":[{"cards":["8D","8C"],"score":16,"bet":5,"outcome":"win"}],"chips":1000,"side_bets":{},"former":false},{"seat":2,"guest":"gd3788d9e036cdf53","name":"Bo","bet":5,"insurance":0,"net":5,"hands":[{"cards":["AS","4H"],"score":15,"bet":5,"outcome":"win"}],"chips":1000,"side_bets":{},"former":false},{"seat":3,"guest":"gd75039f9cb6737d8","name":"Cy","bet":5,"insurance":0,"net":5,"hands":[{"cards":["8H","8S"],"score":16,"bet":5,"outcome":"win"}],"chips":1000,"side_bets":{},"former":false},{"seat":4,"guest":"gf5523c2983b88339","name":"Zenobia","bet":5,"insurance":0,"net":5,"hands":[{"cards":["JS","JC"],"score":20,"bet":5,"outcome":"win"}],"chips":1000,"side_bets":{},"former":false}],"moves":[{"seat":1,"action":"stand","automatic":false},{"seat":2,"action":"stand","automatic":false},{"seat":3,"action":"stand","automatic":false},{"seat":4,"action":"stand","automatic":false}],"deal":{"commitment":"a255d30d7082e572c830ef3b1d932dd1dc23314df5dd7cd2fe512bf3d524a353","secret":"8a1a23e633df48e8c0d670d35637960ad48aa7909aa52c6e3fed634ce1dca448","seeds":["","","",""],"shoe":"6666666666666666666666666666666666666666666666666666","draws":["8D","8C","AS","4H","8H","8S","JS","JC","4C","KC","TD"]}}');
CREATE TABLE tables (
	code TEXT NOT NULL,
	name TEXT NOT NULL,
	opener TEXT NOT NULL,
	version BIGINT NOT NULL,
	rounds_played INTEGER NOT NULL,
	active_at DOUBLE NOT NULL,
	due DOUBLE,
	format INTEGER NOT NULL,
	state TEXT NOT NULL, tournament TEXT, absent_version BIGINT DEFAULT '0' NOT NULL, talk_version BIGINT DEFAULT '0' NOT NULL,
	PRIMARY KEY (code)
);
INSERT INTO "tables" VALUES('VWK8QTRC','Friday','g2a70d636a842e1ff',22,1,1.79828150747065138815e+09,NULL,2,'{"code":"VWK8QTRC","name":"Friday","opener":"g2a70d636a842e1ff","host":"g2a70d636a842e1ff","rules":{"decks":6,"reshuffle":"cut_card","face_up":true,"hit_soft_17":false,"blackjack_pays":"3:2","double":true,"split":true,"insurance":true,"surrender":false,"betting":true,"starting_chips":1000,"min_bet":5,"max_bet":200,"seats":7,"turn_seconds":0,"all_at_once":false,"match_rounds":0,"hints":false,"talk":true,"rebuys":true,"raise_every":0,"hole_card":false,"double_on":"9-11","double_after_split":true,"split_hands":4,"resplit_aces":false,"side_bets":true},"shoe":{"decks":6,"counts":"6665666666665656666666666666555566666566566566665666"},"secret":"5663545bf5292f9a3a6e1e7ad48704153d47d90f1d610e3236be1a51a4739513","active_at":1798281507.4706514,"version":22,"seats":{"g2a70d636a842e1ff":{"number":1,"member":{"guest":"g2a70d636a842e1ff","name":"Ann","label":"Ann","chips":10000,"rounds":1,"wins":1,"net":50,"matches":1,"matches_won":1,"picture":"🐳"},"bet":100,"last_bet":100,"side_bets":{"pair":{"bet":2,"hit":null,"net":null}},"last_side_bets":{"pair":{"bet":2,"hit":null,"net":null}}},"gd3788d9e036cdf53":{"number":2,"member":{"guest":"gd3788d9e036cdf53","name":"Bo","label":"Bo","chips":10000,"rounds":1,"wins":1,"net":50,"matches":1,"matches_won":1,"colour":1,"picture":"🐱"},"bet":50,"last_bet":50}},"round":{"number":2,"deal":{"secret":"5663545bf5292f9a3a6e1e7ad48704153d47d90f1d610e3236be1a51a4739513","seeds":["",""],"opening_counts":"6665666666665656666666666666555566666566566566665666","shoe":{"decks":6,"counts":"6665666666665656665666556666555466666566566566655666"},"draws":["6S","8S","6H","QS","5H"],"reshuffled":false},"house":["5H"],"entries":{"1":{"seat":1,"guest":"g2a70d636a842e1ff","name":"Ann","chips":10000,"bet":100,"hands":[{"cards":["6S","8S"],"stake":100}],"side_bets":{"pair":{"bet":2,"hit":null,"net":-2}}},"2":{"seat":2,"guest":"gd3788d9e036cdf53","name":"Bo","chips":10000,"bet":50,"hands":[{"cards":["6H","QS"],"stake":50}],"side_bets":{}}},"step":"playing","turn":[1],"moves":[]},"rounds_played":1,"match_played":0,"paused":false,"locked":false,"finished":false,"clocks":{},"turned_at":21,"acted_at":{},"absent":{},"talk":[],"tournament":null,"matches_played":1,"podium":null,"last_rules":null,"claims":[{"guest":"gacd95feef0541d45","name":"Di","old":"gd3788d9e036cdf53","declined":false}],"reassigned":{},"opener_erased":false,"said":1,"talk_edits":0}',NULL,22,17);
INSERT INTO "tables" VALUES('QZPNDVCE','Office night','g2a70d636a842e1ff',1,0,1.79828150905630493165e+09,1.79828210905630493168e+09,2,'{"code":"QZPNDVCE","name":"Office night","opener":"g2a70d636a842e1ff","host":"g2a70d636a842e1ff","rules":{"decks":6,"reshuffle":"cut_card","face_up":true,"hit_soft_17":false,"blackjack_pays":"3:2","double":true,"split":true,"insurance":true,"surrender":true,"betting":true,"starting_chips":1000,"min_bet":25,"max_bet":500,"seats":7,"turn_seconds":600,"all_at_once":true,"match_rounds":1,"hints":false,"talk":true,"rebuys":false,"raise_every":4,"hole_card":true,"double_on":"any","double_after_split":true,"split_hands":4,"resplit_aces":false,"side_bets":false},"shoe":{"decks":6,"counts":"6666666666666666666666666666666666666666666666666666"},"secret":"52eeac55650819264f9e2293689cdae3eff7f0f68e254678668ec9a05b832ae1","active_at":1798281509.056305,"version":1,"seats":{"g2a70d636a842e1ff":{"number":1,"member":{"guest":"g2a70d636a842e1ff","name":"Ann","label":"Ann","chips":10000,"picture":"🐳"}},"gd3788d9e036cdf53":{"number":2,"member":{"guest":"gd3788d9e036cdf53","name":"Bo","label":"Bo","chips":10000,"colour":1,"picture":"🐱"}}},"round":null,"rounds_played":0,"match_played":0,"paused":false,"locked":false,"finished":false,"clocks":{"1":1798282109.056305,"2":1798282109.056305},"turned_at":1,"acted_at":{},"absent":{},"talk":[],"tournament":"14TTREDV","matches_played":0,"podium":null,"last_rules":null,"claims":[],"reassigned":{},"opener_erased":false,"said":0,"talk_edits":0}','14TTREDV',0,0);
CREATE TABLE tokens (
	hash TEXT NOT NULL,
	guest TEXT NOT NULL,
	PRIMARY KEY (hash)
);
INSERT INTO "tokens" VALUES('a3656c50c59b9dd17e7b7539929effb20169a63d77b0453e14162984b611c5f8','g2a70d636a842e1ff');
INSERT INTO "tokens" VALUES('cd4a04a5c62365c8d53fbb42985767b1b8244af26997ba0bd8cafe0604fbb4bf','gd3788d9e036cdf53');
INSERT INTO "tokens" VALUES('d5cb60d659c03438b9e57c83df947d169133af2a505a9d0ea0753e9ea08f5ed2','gd75039f9cb6737d8');
INSERT INTO "tokens" VALUES('0c86095c5920bbd0565d7b28823837f2a20d166e0110ab63dac11178b904cf0c','gacd95feef0541d45');
CREATE TABLE tournaments (
	code TEXT NOT NULL,
	name TEXT NOT NULL,
	host TEXT NOT NULL,
	version BIGINT NOT NULL,
	phase TEXT NOT NULL,
	entrants INTEGER NOT NULL,
	active_at DOUBLE NOT NULL,
	due DOUBLE,
	format INTEGER NOT NULL,
	state TEXT NOT NULL,
	PRIMARY KEY (code)
);
INSERT INTO "tournaments" VALUES('14TTREDV','Office night','g2a70d636a842e1ff',4,'playing',2,1.79828150905615043644e+09,0.0,1,'{"code":"14TTREDV","name":"Office night","host":"g2a70d636a842e1ff","rules":{"decks":6,"reshuffle":"cut_card","face_up":true,"hit_soft_17":false,"blackjack_pays":"3:2","double":true,"split":true,"insurance":true,"surrender":true,"betting":true,"starting_chips":1000,"min_bet":25,"max_bet":500,"seats":7,"turn_seconds":600,"all_at_once":true,"match_rounds":1,"hints":false,"talk":true,"rebuys":false,"raise_every":4,"hole_card":true,"double_on":"any","double_after_split":true,"split_hands":4,"resplit_aces":false,"side_bets":false},"stages":1,"active_at":1798281509.0561504,"version":4,"phase":"playing","stage":1,"entrants":{"g2a70d636a842e1ff":{"guest":"g2a70d636a842e1ff","name":"Ann","label":"Ann","scores":{"1":0}},"gd3788d9e036cdf53":{"guest":"gd3788d9e036cdf53","name":"Bo","label":"Bo","scores":{"1":0}}},"seatings":[{"code":"QZPNDVCE","stage":1,"guests":["g2a70d636a842e1ff","gd3788d9e036cdf53"]}],"paused_at":null,"break_ends":null,"claims":[]}');
CREATE INDEX ix_tables_opener ON tables (opener);
CREATE INDEX ix_tables_due ON tables (due) WHERE due IS NOT NULL;
CREATE INDEX ix_members_guest ON members (guest);
CREATE INDEX ix_tokens_guest ON tokens (guest);
CREATE INDEX ix_messages_guest ON messages (guest);
CREATE UNIQUE INDEX ix_matches_number ON matches (code, number);
CREATE INDEX ix_mentions_guest ON mentions (guest);
CREATE INDEX ix_deleted_tables_deleted_at ON deleted_tables (deleted_at);
CREATE INDEX ix_tournaments_active_at ON tournaments (active_at);
CREATE INDEX ix_tournaments_due ON tournaments (due) WHERE due IS NOT NULL;
CREATE INDEX ix_tournaments_host ON tournaments (host);
CREATE INDEX ix_entrants_guest ON entrants (guest);
COMMIT;
