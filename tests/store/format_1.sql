-- A database in stored format 1, with its game ids renamed. Never edit it: it must keep opening.
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('1');
CREATE TABLE chat (
	game_id TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	side TEXT NOT NULL, 
	text TEXT NOT NULL, 
	PRIMARY KEY (game_id, number), 
	FOREIGN KEY(game_id) REFERENCES games (id)
);
INSERT INTO "chat" VALUES('timed',1,'black','你好');
CREATE TABLE events (
	game_id TEXT NOT NULL, 
	version INTEGER NOT NULL, 
	body TEXT NOT NULL, 
	PRIMARY KEY (game_id, version), 
	FOREIGN KEY(game_id) REFERENCES games (id)
);
INSERT INTO "events" VALUES('won',1,'{"type":"event","version":1,"kind":"join","side":"o","id":null,"at":1798190873371,"status":"playing","result":"continue","winner":null,"reason":null,"to_move":"x","clocks":null,"running":false,"name":"客人"}');
INSERT INTO "events" VALUES('won',2,'{"type":"event","version":2,"kind":"move","side":"x","id":"8a01b6a2-0","at":1798190873385,"status":"playing","result":"continue","winner":null,"reason":null,"to_move":"o","clocks":null,"running":false,"move":"0,0"}');
INSERT INTO "events" VALUES('won',3,'{"type":"event","version":3,"kind":"move","side":"o","id":"9f8919b2-0","at":1798190873388,"status":"playing","result":"continue","winner":null,"reason":null,"to_move":"x","clocks":null,"running":false,"move":"1,0"}');
INSERT INTO "events" VALUES('won',4,'{"type":"event","version":4,"kind":"move","side":"x","id":"6c4f5172-1","at":1798190873390,"status":"playing","result":"continue","winner":null,"reason":null,"to_move":"o","clocks":null,"running":false,"move":"0,1"}');
INSERT INTO "events" VALUES('won',5,'{"type":"event","version":5,"kind":"move","side":"o","id":"5bcc6854-1","at":1798190873391,"status":"playing","result":"continue","winner":null,"reason":null,"to_move":"x","clocks":null,"running":false,"move":"1,1"}');
INSERT INTO "events" VALUES('won',6,'{"type":"event","version":6,"kind":"move","side":"x","id":"add1a396-2","at":1798190873392,"status":"finished","result":"win","winner":"x","reason":"line","to_move":"o","clocks":null,"running":false,"move":"0,2","line":["0,0","0,1","0,2"]}');
INSERT INTO "events" VALUES('won',7,'{"type":"event","version":7,"kind":"offer","side":"x","id":"32503708-3","at":1798190873394,"status":"finished","result":"win","winner":"x","reason":"line","to_move":"o","clocks":null,"running":false,"what":"rematch"}');
INSERT INTO "events" VALUES('won',8,'{"type":"event","version":8,"kind":"rematch","side":"o","id":"2e666e30-2","at":1798190873395,"status":"finished","result":"win","winner":"x","reason":"line","to_move":"o","clocks":null,"running":false,"rematch":"rematch"}');
INSERT INTO "events" VALUES('timed',1,'{"type":"event","version":1,"kind":"join","side":"black","id":null,"at":1798190873404,"status":"playing","result":"continue","winner":null,"reason":null,"to_move":"red","clocks":{"red":600000,"black":600000},"running":false}');
INSERT INTO "events" VALUES('timed',2,'{"type":"event","version":2,"kind":"move","side":"red","id":"first","at":1798190873420,"status":"playing","result":"continue","winner":null,"reason":null,"to_move":"black","clocks":{"red":600000,"black":600000},"running":false,"move":"h2e2","legal_moves":["a6a5","a9a7","a9a8","b7a7","b7b0","b7b3","b7b4","b7b5","b7b6","b7b8","b7c7","b7d7","b7e7","b7f7","b7g7","b9a7","b9c7","c6c5","c9a7","c9e7","d9e8","e6e5","e9e8","f9e8","g6g5","g9e7","g9i7","h7c7","h7d7","h7e7","h7f7","h7g7","h7h1","h7h2","h7h3","h7h4","h7h5","h7h6","h7h8","h7i7","h9g7","h9i7","i6i5","i9i7","i9i8"],"check":false,"warning":null,"position":"rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/RNBAKABNR b - - 1 1","spelling":{"wxf":"C2=5","zh-Hans":"炮二平五","zh-Hant":"炮二平五"}}');
INSERT INTO "events" VALUES('timed',3,'{"type":"event","version":3,"kind":"move","side":"black","id":"77856bdf-0","at":1798190873423,"status":"playing","result":"continue","winner":null,"reason":null,"to_move":"red","clocks":{"red":600000,"black":600000},"running":true,"move":"b9c7","legal_moves":["a0a1","a0a2","a3a4","b0a2","b0c2","b2a2","b2b1","b2b3","b2b4","b2b5","b2b6","b2c2","b2d2","c0a2","c3c4","d0e1","e0e1","e2c2","e2d2","e2e1","e2e6","e2f2","e2g2","e2h2","e2i2","e3e4","f0e1","g0i2","g3g4","h0g2","h0i2","i0i1","i0i2","i3i4"],"check":false,"warning":null,"position":"r1bakabnr/9/1cn4c1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/RNBAKABNR w - - 2 2","spelling":{"wxf":"H2+3","zh-Hans":"马２进３","zh-Hant":"馬２進３"}}');
INSERT INTO "events" VALUES('timed',4,'{"type":"event","version":4,"kind":"offer","side":"black","id":"5e4fd788-1","at":1798190873426,"status":"playing","result":"continue","winner":null,"reason":null,"to_move":"red","clocks":{"red":599997,"black":600000},"running":true,"what":"takeback"}');
INSERT INTO "events" VALUES('timed',5,'{"type":"event","version":5,"kind":"takeback","side":"red","id":"cb739490-1","at":1798190873429,"status":"playing","result":"continue","winner":null,"reason":null,"to_move":"black","clocks":{"red":599994,"black":600000},"running":true,"moves":["h2e2"],"legal_moves":["a6a5","a9a7","a9a8","b7a7","b7b0","b7b3","b7b4","b7b5","b7b6","b7b8","b7c7","b7d7","b7e7","b7f7","b7g7","b9a7","b9c7","c6c5","c9a7","c9e7","d9e8","e6e5","e9e8","f9e8","g6g5","g9e7","g9i7","h7c7","h7d7","h7e7","h7f7","h7g7","h7h1","h7h2","h7h3","h7h4","h7h5","h7h6","h7h8","h7i7","h9g7","h9i7","i6i5","i9i7","i9i8"],"check":false,"warning":null,"spellings":[{"wxf":"C2=5","zh-Hans":"炮二平五","zh-Hant":"炮二平五"}],"position":"rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/RNBAKABNR b - - 1 1"}');
INSERT INTO "events" VALUES('timed',6,'{"type":"event","version":6,"kind":"move","side":"black","id":"31b6d855-2","at":1798190873431,"status":"playing","result":"continue","winner":null,"reason":null,"to_move":"red","clocks":{"red":599994,"black":604998},"running":true,"move":"h9g7","legal_moves":["a0a1","a0a2","a3a4","b0a2","b0c2","b2a2","b2b1","b2b3","b2b4","b2b5","b2b6","b2b9","b2c2","b2d2","c0a2","c3c4","d0e1","e0e1","e2c2","e2d2","e2e1","e2e6","e2f2","e2g2","e2h2","e2i2","e3e4","f0e1","g0i2","g3g4","h0g2","h0i2","i0i1","i0i2","i3i4"],"check":false,"warning":null,"position":"rnbakab1r/9/1c4nc1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/RNBAKABNR w - - 2 2","spelling":{"wxf":"H8+7","zh-Hans":"马８进７","zh-Hant":"馬８進７"}}');
INSERT INTO "events" VALUES('timed',7,'{"type":"event","version":7,"kind":"offer","side":"black","id":"b6d2b942-3","at":1798190873433,"status":"playing","result":"continue","winner":null,"reason":null,"to_move":"red","clocks":{"red":599992,"black":604998},"running":true,"what":"draw"}');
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
INSERT INTO "games" VALUES('won','{"id":"won","game":"tictactoe","setup":{"size":3,"k":3},"created":1798190873364,"host":"x","names":{"x":"Host"}}',1798190873364,'finished',0,1798190903364,NULL,NULL);
INSERT INTO "games" VALUES('rematch','{"id":"rematch","game":"tictactoe","setup":{"size":3,"k":3},"created":1798190873395,"host":"o","names":{"o":"Host","x":"客人"},"full":true,"score":{"o":1,"x":0}}',1798190873395,'playing',0,1798190903395,NULL,NULL);
INSERT INTO "games" VALUES('timed','{"id":"timed","game":"xiangqi","setup":{},"created":1798190873400,"host":"red","public":true,"clock":{"initial":600000,"increment":5000}}',1798190873400,'playing',1,1798190903400,1798191473425,NULL);
CREATE TABLE heartbeat (
	id INTEGER NOT NULL, 
	at BIGINT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "heartbeat" VALUES(1,1798190873405);
CREATE TABLE outages (
	ended BIGINT NOT NULL, 
	began BIGINT NOT NULL, 
	PRIMARY KEY (ended)
);
INSERT INTO "outages" VALUES(1798190873405,0);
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
INSERT INTO "seats" VALUES('won','36d86e375ece0bc8ff1663ba20379d32','x',1798190873364);
INSERT INTO "seats" VALUES('won','e04a7e627df92eb58614e7a8c0f3072f','o',1798190873364);
INSERT INTO "seats" VALUES('rematch','36d86e375ece0bc8ff1663ba20379d32','o',1798190873395);
INSERT INTO "seats" VALUES('rematch','e04a7e627df92eb58614e7a8c0f3072f','x',1798190873395);
INSERT INTO "seats" VALUES('timed','36d86e375ece0bc8ff1663ba20379d32','red',1798190873400);
INSERT INTO "seats" VALUES('timed','e04a7e627df92eb58614e7a8c0f3072f','black',1798190873400);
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
COMMIT;
