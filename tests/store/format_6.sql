-- A database in stored format 6, with its ids renamed. Never edit it: it must keep opening.
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('6');
CREATE TABLE chat (
	game_id TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	side TEXT NOT NULL, 
	text TEXT NOT NULL, 
	PRIMARY KEY (game_id, number), 
	FOREIGN KEY(game_id) REFERENCES games (id)
);
INSERT INTO "chat" VALUES('undone',1,'red','你好');
CREATE TABLE device_codes (
	code TEXT NOT NULL, 
	visitor TEXT NOT NULL, 
	created BIGINT NOT NULL, 
	expires BIGINT, 
	used_by TEXT, made_by TEXT, 
	PRIMARY KEY (code)
);
INSERT INTO "device_codes" VALUES('fdb29ea933478a97ab33f0a17aaf1922','36d86e375ece0bc8ff1663ba20379d32',1798610997402,1798611897402,'96ee49cd3cf1d7221fe8ef44d43cf684','36d86e375ece0bc8ff1663ba20379d32');
INSERT INTO "device_codes" VALUES('256ae7fa8db901324919b7730e6683d9','36d86e375ece0bc8ff1663ba20379d32',1798610997427,NULL,NULL,'36d86e375ece0bc8ff1663ba20379d32');
CREATE TABLE devices (
	id TEXT NOT NULL, 
	visitor TEXT NOT NULL, 
	name TEXT NOT NULL, 
	added BIGINT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "devices" VALUES('36d86e375ece0bc8ff1663ba20379d32','36d86e375ece0bc8ff1663ba20379d32','',1798610997402);
INSERT INTO "devices" VALUES('96ee49cd3cf1d7221fe8ef44d43cf684','36d86e375ece0bc8ff1663ba20379d32','',1798610997414);
CREATE TABLE events (
	game_id TEXT NOT NULL, 
	version INTEGER NOT NULL, 
	body TEXT NOT NULL, 
	PRIMARY KEY (game_id, version), 
	FOREIGN KEY(game_id) REFERENCES games (id)
);
INSERT INTO "events" VALUES('won',1,'{"type":"event","version":1,"kind":"join","side":"o","id":null,"at":1798610996403,"status":"playing","result":"continue","winner":null,"reason":null,"to_move":"x","clocks":{"x":259200000,"o":259200000},"running":false}');
INSERT INTO "events" VALUES('won',2,'{"type":"event","version":2,"kind":"move","side":"x","id":"c0ca16a4-0","at":1798610996434,"status":"playing","result":"continue","winner":null,"reason":null,"to_move":"o","clocks":{"x":259200000,"o":259200000},"running":false,"move":"0,0"}');
INSERT INTO "events" VALUES('won',3,'{"type":"event","version":3,"kind":"move","side":"o","id":"09000bb6-0","at":1798610996436,"status":"playing","result":"continue","winner":null,"reason":null,"to_move":"x","clocks":{"x":259200000,"o":259200000},"running":true,"move":"1,0"}');
INSERT INTO "events" VALUES('won',4,'{"type":"event","version":4,"kind":"move","side":"x","id":"2bd916a7-1","at":1798610996439,"status":"playing","result":"continue","winner":null,"reason":null,"to_move":"o","clocks":{"x":259200000,"o":259200000},"running":true,"move":"0,1"}');
INSERT INTO "events" VALUES('won',5,'{"type":"event","version":5,"kind":"move","side":"o","id":"73c5e5cd-1","at":1798610996446,"status":"playing","result":"continue","winner":null,"reason":null,"to_move":"x","clocks":{"x":259200000,"o":259200000},"running":true,"move":"1,1"}');
INSERT INTO "events" VALUES('won',6,'{"type":"event","version":6,"kind":"move","side":"x","id":"cadbfd1f-2","at":1798610996448,"status":"finished","result":"win","winner":"x","reason":"line","to_move":"o","clocks":{"x":259200000,"o":259200000},"running":false,"move":"0,2","line":["0,0","0,1","0,2"]}');
INSERT INTO "events" VALUES('won',7,'{"type":"event","version":7,"kind":"offer","side":"x","id":"c1a2e9fa-3","at":1798610996450,"status":"finished","result":"win","winner":"x","reason":"line","to_move":"o","clocks":{"x":259200000,"o":259200000},"running":false,"what":"rematch"}');
INSERT INTO "events" VALUES('won',8,'{"type":"event","version":8,"kind":"rematch","side":"o","id":"167107b7-2","at":1798610996454,"status":"finished","result":"win","winner":"x","reason":"line","to_move":"o","clocks":{"x":259200000,"o":259200000},"running":false,"rematch":"rematch"}');
INSERT INTO "events" VALUES('undone',1,'{"type":"event","version":1,"kind":"join","side":"black","id":null,"at":1798610996464,"status":"playing","result":"continue","winner":null,"reason":null,"to_move":"red","clocks":null,"running":false}');
INSERT INTO "events" VALUES('undone',2,'{"type":"event","version":2,"kind":"move","side":"red","id":"aba15026-0","at":1798610996486,"status":"playing","result":"continue","winner":null,"reason":null,"to_move":"black","clocks":null,"running":false,"move":"h2e2","legal_moves":["a6a5","a9a7","a9a8","b7a7","b7b0","b7b3","b7b4","b7b5","b7b6","b7b8","b7c7","b7d7","b7e7","b7f7","b7g7","b9a7","b9c7","c6c5","c9a7","c9e7","d9e8","e6e5","e9e8","f9e8","g6g5","g9e7","g9i7","h7c7","h7d7","h7e7","h7f7","h7g7","h7h1","h7h2","h7h3","h7h4","h7h5","h7h6","h7h8","h7i7","h9g7","h9i7","i6i5","i9i7","i9i8"],"check":false,"checkers":[],"warning":null,"position":"rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/RNBAKABNR b - - 1 1","spelling":{"wxf":"C2=5","zh-Hans":"炮二平五","zh-Hant":"炮二平五"}}');
INSERT INTO "events" VALUES('undone',3,'{"type":"event","version":3,"kind":"move","side":"black","id":"9d2e458f-0","at":1798610996495,"status":"playing","result":"continue","winner":null,"reason":null,"to_move":"red","clocks":null,"running":false,"move":"h9g7","legal_moves":["a0a1","a0a2","a3a4","b0a2","b0c2","b2a2","b2b1","b2b3","b2b4","b2b5","b2b6","b2b9","b2c2","b2d2","c0a2","c3c4","d0e1","e0e1","e2c2","e2d2","e2e1","e2e6","e2f2","e2g2","e2h2","e2i2","e3e4","f0e1","g0i2","g3g4","h0g2","h0i2","i0i1","i0i2","i3i4"],"check":false,"checkers":[],"warning":null,"position":"rnbakab1r/9/1c4nc1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/RNBAKABNR w - - 2 2","spelling":{"wxf":"H8+7","zh-Hans":"马８进７","zh-Hant":"馬８進７"}}');
INSERT INTO "events" VALUES('undone',4,'{"type":"event","version":4,"kind":"move","side":"red","id":"c0db8148-1","at":1798610996497,"status":"playing","result":"continue","winner":null,"reason":null,"to_move":"black","clocks":null,"running":false,"move":"e2e6","legal_moves":["a6a5","a9a7","a9a8","b7a7","b7b0","b7b3","b7b4","b7b5","b7b6","b7b8","b7c7","b7d7","b7f7","b9a7","b9c7","c6c5","c9a7","e9e8","g6g5","g7e6","g7h9","g9i7","h7h1","h7h2","h7h3","h7h4","h7h5","h7h6","h7h8","h7h9","h7i7","i6i5","i9h9","i9i7","i9i8"],"check":false,"checkers":[],"warning":null,"position":"rnbakab1r/9/1c4nc1/p1p1C1p1p/9/9/P1P1P1P1P/1C7/9/RNBAKABNR b - - 0 2","spelling":{"wxf":"C5+4","zh-Hans":"炮五进四","zh-Hant":"炮五進四"}}');
INSERT INTO "events" VALUES('undone',5,'{"type":"event","version":5,"kind":"offer","side":"red","id":"a5f47ba3-2","at":1798610996498,"status":"playing","result":"continue","winner":null,"reason":null,"to_move":"black","clocks":null,"running":false,"what":"takeback"}');
INSERT INTO "events" VALUES('undone',6,'{"type":"event","version":6,"kind":"takeback","side":"black","id":"ed34726d-1","at":1798610996502,"status":"playing","result":"continue","winner":null,"reason":null,"to_move":"red","clocks":null,"running":false,"undone":1}');
INSERT INTO "events" VALUES('undone',7,'{"type":"event","version":7,"kind":"move","side":"red","id":"181ccabd-3","at":1798610996507,"status":"playing","result":"continue","winner":null,"reason":null,"to_move":"black","clocks":null,"running":false,"move":"h0g2","legal_moves":["a6a5","a9a7","a9a8","b7a7","b7b0","b7b3","b7b4","b7b5","b7b6","b7b8","b7c7","b7d7","b7e7","b7f7","b9a7","b9c7","c6c5","c9a7","c9e7","d9e8","e6e5","e9e8","f9e8","g6g5","g7e8","g7h9","g9e7","g9i7","h7h0","h7h1","h7h2","h7h3","h7h4","h7h5","h7h6","h7h8","h7h9","h7i7","i6i5","i9h9","i9i7","i9i8"],"check":false,"checkers":[],"warning":null,"position":"rnbakab1r/9/1c4nc1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C1N2/9/RNBAKAB1R b - - 3 2","spelling":{"wxf":"H2+3","zh-Hans":"马二进三","zh-Hant":"馬二進三"}}');
INSERT INTO "events" VALUES('undone',8,'{"type":"event","version":8,"kind":"offer","side":"black","id":"989fbd42-2","at":1798610996508,"status":"playing","result":"continue","winner":null,"reason":null,"to_move":"black","clocks":null,"running":false,"what":"draw"}');
INSERT INTO "events" VALUES('five',1,'{"type":"event","version":1,"kind":"join","side":"o","id":null,"at":1798610996520,"status":"playing","result":"continue","winner":null,"reason":null,"to_move":"x","clocks":null,"running":false}');
INSERT INTO "events" VALUES('five',2,'{"type":"event","version":2,"kind":"move","side":"x","id":"13557ae8-0","at":1798610996542,"status":"playing","result":"continue","winner":null,"reason":null,"to_move":"o","clocks":null,"running":false,"move":"7,7","spelling":{"any":"h8"}}');
INSERT INTO "events" VALUES('five',3,'{"type":"event","version":3,"kind":"move","side":"o","id":"588ffab2-0","at":1798610996547,"status":"playing","result":"continue","winner":null,"reason":null,"to_move":"x","clocks":null,"running":false,"move":"7,8","spelling":{"any":"i8"}}');
INSERT INTO "events" VALUES('five',4,'{"type":"event","version":4,"kind":"move","side":"x","id":"aff63658-1","at":1798610996548,"status":"playing","result":"continue","winner":null,"reason":null,"to_move":"o","clocks":null,"running":false,"move":"8,8","spelling":{"any":"i7"}}');
INSERT INTO "events" VALUES('five',5,'{"type":"event","version":5,"kind":"end","side":"o","id":"a0d6afaa-1","at":1798610996549,"status":"finished","result":"win","winner":"x","reason":"resignation","to_move":"o","clocks":null,"running":false}');
CREATE TABLE games (
	id TEXT NOT NULL, 
	terms TEXT NOT NULL, 
	created BIGINT NOT NULL, 
	status TEXT NOT NULL, 
	public INTEGER NOT NULL, 
	listed_until BIGINT NOT NULL, 
	deadline BIGINT, 
	computer_since BIGINT, slow_deadline BIGINT, 
	PRIMARY KEY (id)
);
INSERT INTO "games" VALUES('won','{"id":"won","game":"tictactoe","setup":{"size":3,"k":3},"created":1798610996386,"host":"x","names":{"x":"Host"},"clock":{"initial":259200000,"increment":0,"days":3}}',1798610996386,'finished',0,1798611026386,NULL,NULL,NULL);
INSERT INTO "games" VALUES('rematch','{"id":"rematch","game":"tictactoe","setup":{"size":3,"k":3},"created":1798610996454,"host":"o","names":{"o":"Host"},"clock":{"initial":259200000,"increment":0,"days":3},"full":true,"score":{"o":1,"x":0}}',1798610996454,'playing',0,1798611026454,NULL,NULL,NULL);
INSERT INTO "games" VALUES('undone','{"id":"undone","game":"xiangqi","setup":{},"created":1798610996457,"host":"red","names":{"red":"Host"}}',1798610996457,'playing',0,1798611026457,NULL,NULL,NULL);
INSERT INTO "games" VALUES('five','{"id":"five","game":"tictactoe","setup":{"size":15,"k":5},"created":1798610996515,"host":"x","names":{"x":"Host"}}',1798610996515,'finished',0,1798611026515,NULL,NULL,NULL);
CREATE TABLE heartbeat (
	id INTEGER NOT NULL, 
	at BIGINT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "heartbeat" VALUES(1,1798610997440);
CREATE TABLE outages (
	ended BIGINT NOT NULL, 
	began BIGINT NOT NULL, 
	PRIMARY KEY (ended)
);
INSERT INTO "outages" VALUES(1798610996353,0);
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
INSERT INTO "seats" VALUES('won','36d86e375ece0bc8ff1663ba20379d32','x',1798610996386);
INSERT INTO "seats" VALUES('won','e04a7e627df92eb58614e7a8c0f3072f','o',1798610996386);
INSERT INTO "seats" VALUES('rematch','36d86e375ece0bc8ff1663ba20379d32','o',1798610996454);
INSERT INTO "seats" VALUES('rematch','e04a7e627df92eb58614e7a8c0f3072f','x',1798610996454);
INSERT INTO "seats" VALUES('undone','36d86e375ece0bc8ff1663ba20379d32','red',1798610996457);
INSERT INTO "seats" VALUES('undone','e04a7e627df92eb58614e7a8c0f3072f','black',1798610996457);
INSERT INTO "seats" VALUES('five','36d86e375ece0bc8ff1663ba20379d32','x',1798610996515);
INSERT INTO "seats" VALUES('five','e04a7e627df92eb58614e7a8c0f3072f','o',1798610996515);
CREATE TABLE servers (
	id TEXT NOT NULL, 
	alive_until BIGINT NOT NULL, 
	PRIMARY KEY (id)
);
CREATE TABLE solved (
	visitor TEXT NOT NULL, 
	problem_set TEXT NOT NULL, 
	problem TEXT NOT NULL, 
	PRIMARY KEY (visitor, problem_set, problem)
);
INSERT INTO "solved" VALUES('36d86e375ece0bc8ff1663ba20379d32','mate-1','360d900a6944');
CREATE TABLE studies (
	id TEXT NOT NULL, 
	practice_id TEXT NOT NULL, 
	owner TEXT NOT NULL, 
	revision INTEGER NOT NULL, 
	updated BIGINT NOT NULL, 
	title TEXT NOT NULL, 
	length INTEGER NOT NULL, 
	book BLOB NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "studies" VALUES('lesson','w29j3pxmvrugnp5n','36d86e375ece0bc8ff1663ba20379d32',1,1798610997371,'Lesson',4,X'789CC5555D6B134114FD2BC320A8B0D9645A4B68DEDA22884A952028942093C974B3667676DDD9F4C310086AB045C58AA0D6A20F3E548A151F2AF48348FF8B769BED53FE8277B269B3165B0BADC8B0C9CEBDF79C3BF7CEE56C0DDB017714CE4DD4B0451D8E7378C6A6D2BA6F63034FBABE4303307996846D600742075CB7D18FC62B74BBAA6DD402700DE7B9AA0A1D4A521930E779A91B08AFA382B20A6C20BC6E6015505F87F9B2482BB428FDF4709AB02146D21EE92DB00CA76F92DE4A93B1A1310296FCF8E8C8B591D1F13C9A4629581944805DBA251E9FDEA33E97409D2275A3BFCB18D871A7F4A9CB037C00000EF5F569CE914BB061AEE374C330833F9F0A9CC4923E76D8CA1EE5CAF2EC6F4C0ABA881895D2950AD70B1A75D2C68E5583444B2F4FC584DAFAFF3B775C630A5011ED5E7F0D4F71BF64337D50DBF15CA5EC2294A6FB53D2F1B610DCA2E26E170E2C5C296A718DE312DC3036E715D24E34802EECADAC86CDCFD1F652D8FC62204FCCA2C18BC856A84762A25B658ECAAEAF3880C0A47D45E1B20A2F211A20963121C58372EA0A859BC8E1F6D6C7DDD79BEDD555E00E973E840B739DD65C3247A7F54C7B0751FB7DA3D39ADFD9780E31D1A7C7E1DCE2CFC6439641D1E60AC447CD6DD81E50EB52DBDF9A27A48E5EBEE9532FBF08E79FC4D4BB4F17F696817A2DA6E6124DCF4C9E754762B2495B709435904F65051133CED66FD3BFCAB8B3F12899B397B057E629EF268667A3F5AF1044DA5BDB7FBC2985CE6C18623894F49794C17E7DA71B90187E50DFFABB43E3B29FECCC26328627EA3B9412F4887121B47EE0A216FC92961496C120053024383768E0AAF4049DD51F82099CCC0C81D1F7E54E6B31DC5CEBB4DE22D8EC6C34C007BFB8504F086600424259E0F2A464FAEEB4C27D39BC639A69F3063CA69EAA4A37F31FA52DA9C48C7A41D53F8EF6AAD9A584E7DE515A59D0BA77F04D042573B59683FE291BDE72A4FE0B02081B93');
CREATE INDEX games_by_status ON games (status, public, created);
CREATE INDEX games_by_deadline ON games (deadline) WHERE deadline IS NOT NULL;
CREATE INDEX games_by_computer_since ON games (computer_since) WHERE computer_since IS NOT NULL;
CREATE INDEX seats_by_visitor ON seats (visitor, created);
CREATE INDEX presence_by_server ON presence (server);
CREATE INDEX games_by_lease ON games (listed_until);
CREATE INDEX studies_by_owner ON studies (owner, updated);
CREATE UNIQUE INDEX studies_by_practice_id ON studies (practice_id);
CREATE INDEX solved_by_set ON solved (problem_set);
CREATE INDEX games_by_slow_deadline ON games (slow_deadline) WHERE slow_deadline IS NOT NULL;
CREATE INDEX devices_by_visitor ON devices (visitor);
CREATE INDEX device_codes_by_visitor ON device_codes (visitor);
CREATE INDEX device_codes_by_expiry ON device_codes (expires);
COMMIT;
