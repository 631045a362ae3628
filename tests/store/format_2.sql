-- A database in stored format 2, with its game id renamed. Never edit it: it must keep opening.
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('2');
CREATE TABLE chat (
	game_id TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	side TEXT NOT NULL, 
	text TEXT NOT NULL, 
	PRIMARY KEY (game_id, number), 
	FOREIGN KEY(game_id) REFERENCES games (id)
);
CREATE TABLE events (
	game_id TEXT NOT NULL, 
	version INTEGER NOT NULL, 
	body TEXT NOT NULL, 
	PRIMARY KEY (game_id, version), 
	FOREIGN KEY(game_id) REFERENCES games (id)
);
INSERT INTO "events" VALUES('undone',1,'{"type":"event","version":1,"kind":"join","side":"black","id":null,"at":1798219031937,"status":"playing","result":"continue","winner":null,"reason":null,"to_move":"red","clocks":null,"running":false}');
INSERT INTO "events" VALUES('undone',2,'{"type":"event","version":2,"kind":"move","side":"red","id":"2cd4cddf-0","at":1798219031952,"status":"playing","result":"continue","winner":null,"reason":null,"to_move":"black","clocks":null,"running":false,"move":"h2e2","legal_moves":["a6a5","a9a7","a9a8","b7a7","b7b0","b7b3","b7b4","b7b5","b7b6","b7b8","b7c7","b7d7","b7e7","b7f7","b7g7","b9a7","b9c7","c6c5","c9a7","c9e7","d9e8","e6e5","e9e8","f9e8","g6g5","g9e7","g9i7","h7c7","h7d7","h7e7","h7f7","h7g7","h7h1","h7h2","h7h3","h7h4","h7h5","h7h6","h7h8","h7i7","h9g7","h9i7","i6i5","i9i7","i9i8"],"check":false,"warning":null,"position":"rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/RNBAKABNR b - - 1 1","spelling":{"wxf":"C2=5","zh-Hans":"炮二平五","zh-Hant":"炮二平五"}}');
INSERT INTO "events" VALUES('undone',3,'{"type":"event","version":3,"kind":"move","side":"black","id":"6973ba5c-0","at":1798219031956,"status":"playing","result":"continue","winner":null,"reason":null,"to_move":"red","clocks":null,"running":false,"move":"h9g7","legal_moves":["a0a1","a0a2","a3a4","b0a2","b0c2","b2a2","b2b1","b2b3","b2b4","b2b5","b2b6","b2b9","b2c2","b2d2","c0a2","c3c4","d0e1","e0e1","e2c2","e2d2","e2e1","e2e6","e2f2","e2g2","e2h2","e2i2","e3e4","f0e1","g0i2","g3g4","h0g2","h0i2","i0i1","i0i2","i3i4"],"check":false,"warning":null,"position":"rnbakab1r/9/1c4nc1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/RNBAKABNR w - - 2 2","spelling":{"wxf":"H8+7","zh-Hans":"马８进７","zh-Hant":"馬８進７"}}');
INSERT INTO "events" VALUES('undone',4,'{"type":"event","version":4,"kind":"move","side":"red","id":"d1a4520a-1","at":1798219031959,"status":"playing","result":"continue","winner":null,"reason":null,"to_move":"black","clocks":null,"running":false,"move":"h0g2","legal_moves":["a6a5","a9a7","a9a8","b7a7","b7b0","b7b3","b7b4","b7b5","b7b6","b7b8","b7c7","b7d7","b7e7","b7f7","b9a7","b9c7","c6c5","c9a7","c9e7","d9e8","e6e5","e9e8","f9e8","g6g5","g7e8","g7h9","g9e7","g9i7","h7h0","h7h1","h7h2","h7h3","h7h4","h7h5","h7h6","h7h8","h7h9","h7i7","i6i5","i9h9","i9i7","i9i8"],"check":false,"warning":null,"position":"rnbakab1r/9/1c4nc1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C1N2/9/RNBAKAB1R b - - 3 2","spelling":{"wxf":"H2+3","zh-Hans":"马二进三","zh-Hant":"馬二進三"}}');
INSERT INTO "events" VALUES('undone',5,'{"type":"event","version":5,"kind":"offer","side":"red","id":"7593bb0f-2","at":1798219031961,"status":"playing","result":"continue","winner":null,"reason":null,"to_move":"black","clocks":null,"running":false,"what":"takeback"}');
INSERT INTO "events" VALUES('undone',6,'{"type":"event","version":6,"kind":"takeback","side":"black","id":"back","at":1798219031963,"status":"playing","result":"continue","winner":null,"reason":null,"to_move":"red","clocks":null,"running":false,"moves":["h2e2","h9g7"],"legal_moves":["a0a1","a0a2","a3a4","b0a2","b0c2","b2a2","b2b1","b2b3","b2b4","b2b5","b2b6","b2b9","b2c2","b2d2","c0a2","c3c4","d0e1","e0e1","e2c2","e2d2","e2e1","e2e6","e2f2","e2g2","e2h2","e2i2","e3e4","f0e1","g0i2","g3g4","h0g2","h0i2","i0i1","i0i2","i3i4"],"check":false,"warning":null,"spellings":[{"wxf":"C2=5","zh-Hans":"炮二平五","zh-Hant":"炮二平五"},{"wxf":"H8+7","zh-Hans":"马８进７","zh-Hant":"馬８進７"}],"position":"rnbakab1r/9/1c4nc1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/RNBAKABNR w - - 2 2"}');
INSERT INTO "events" VALUES('undone',7,'{"type":"event","version":7,"kind":"move","side":"red","id":"c39cf340-3","at":1798219031965,"status":"playing","result":"continue","winner":null,"reason":null,"to_move":"black","clocks":null,"running":false,"move":"c3c4","legal_moves":["a6a5","a9a7","a9a8","b7a7","b7b0","b7b3","b7b4","b7b5","b7b6","b7b8","b7c7","b7d7","b7e7","b7f7","b9a7","b9c7","c6c5","c9a7","c9e7","d9e8","e6e5","e9e8","f9e8","g6g5","g7e8","g7h9","g9e7","g9i7","h7h1","h7h2","h7h3","h7h4","h7h5","h7h6","h7h8","h7h9","h7i7","i6i5","i9h9","i9i7","i9i8"],"check":false,"warning":null,"position":"rnbakab1r/9/1c4nc1/p1p1p1p1p/9/2P6/P3P1P1P/1C2C4/9/RNBAKABNR b - - 3 2","spelling":{"wxf":"P7+1","zh-Hans":"兵七进一","zh-Hant":"兵七進一"}}');
CREATE TABLE games (
	id TEXT NOT NULL, 
	terms TEXT NOT NULL, 
	created BIGINT NOT NULL, 
	status TEXT NOT NULL, 
	public INTEGER NOT NULL, 
	listed_until BIGINT NOT NULL, 
	deadline BIGINT, 
	computer_since BIGINT, 
	PRIMARY KEY (id)
);
INSERT INTO "games" VALUES('undone','{"id":"undone","game":"xiangqi","setup":{},"created":1798219031929,"host":"red"}',1798219031929,'playing',0,1798219061929,NULL,NULL);
CREATE TABLE heartbeat (
	id INTEGER NOT NULL, 
	at BIGINT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "heartbeat" VALUES(1,0);
CREATE TABLE outages (
	ended BIGINT NOT NULL, 
	began BIGINT NOT NULL, 
	PRIMARY KEY (ended)
);
CREATE TABLE presence (
	game_id TEXT NOT NULL, 
	server TEXT NOT NULL, 
	sides TEXT NOT NULL, 
	watchers INTEGER NOT NULL, 
	PRIMARY KEY (game_id, server)
);
CREATE TABLE seat_links (
	game_id TEXT NOT NULL, 
	side TEXT NOT NULL, 
	secret TEXT NOT NULL, 
	expires BIGINT NOT NULL, 
	PRIMARY KEY (game_id, side), 
	FOREIGN KEY(game_id) REFERENCES games (id)
);
CREATE TABLE seats (
	game_id TEXT NOT NULL, 
	visitor TEXT NOT NULL, 
	side TEXT NOT NULL, 
	created BIGINT NOT NULL, 
	PRIMARY KEY (game_id, visitor), 
	FOREIGN KEY(game_id) REFERENCES games (id)
);
INSERT INTO "seats" VALUES('undone','36d86e375ece0bc8ff1663ba20379d32','red',1798219031929);
INSERT INTO "seats" VALUES('undone','4c118beccbbfbc91506220bc600d07dd','black',1798219031929);
CREATE TABLE servers (
	id TEXT NOT NULL, 
	alive_until BIGINT NOT NULL, 
	PRIMARY KEY (id)
);
CREATE INDEX games_by_status ON games (status, public, created);
CREATE INDEX games_by_deadline ON games (deadline) WHERE deadline IS NOT NULL;
CREATE INDEX games_by_computer_since ON games (computer_since) WHERE computer_since IS NOT NULL;
CREATE INDEX seats_by_visitor ON seats (visitor, created);
CREATE INDEX presence_by_server ON presence (server);
CREATE INDEX games_by_lease ON games (listed_until);
COMMIT;
