BEGIN TRANSACTION;
CREATE TABLE tables (chat PRIMARY KEY, record, bots, deadline);
INSERT INTO "tables" VALUES('a','{
  "format": "oldmaid",
  "version": 2,
  "kind": "match",
  "variant": {
    "name": "Classic",
    "direction": "left",
    "turn_order": "draw_from_previous",
    "holder_wins": false,
    "elimination": false,
    "secret_card": false,
    "holder_title": "Old Maid",
    "forfeit": null,
    "face_up": false,
    "deck": [
      ["AC", "AD", "AH", "AS"],
      ["2C", "2D", "2H", "2S"],
      ["3C", "3D", "3H", "3S"],
      ["4C", "4D", "4H", "4S"],
      ["5C", "5D", "5H", "5S"],
      ["6C", "6D", "6H", "6S"],
      ["7C", "7D", "7H", "7S"],
      ["8C", "8D", "8H", "8S"],
      ["9C", "9D", "9H", "9S"],
      ["10C", "10D", "10H", "10S"],
      ["JC", "JD", "JH", "JS"],
      ["QD", "QH", "QS"],
      ["KC", "KD", "KH", "KS"]
    ]
  },
  "players": ["Ana", "Ben", "Cem"],
  "seed": "63876625963993236553558419580103359230108154911457770993699439820177811594080",
  "dealer": "Ana",
  "agreed_rounds": 3,
  "rounds": [
    {
      "dealer": "Ana",
      "hands": {
        "Ana": ["10H", "3H", "AS", "5S", "4S", "JS", "KC", "9S", "3D", "QH", "7H", "4D", "2S", "8H", "AD", "9H", "3S"],
        "Ben": ["9C", "5D", "7D", "7C", "AH", "8S", "5H", "QS", "JH", "10C", "3C", "KD", "4C", "JC", "7S", "KH", "6H"],
        "Cem": ["4H", "6S", "JD", "QD", "6D", "5C", "8C", "2H", "AC", "6C", "2D", "KS", "10S", "2C", "8D", "9D", "10D"]
      },
      "moves": [
        {"type": "offer", "by": "Ana"},
        {"type": "draw", "by": "Ben", "position": 8, "card": "7H"},
        {"type": "offer", "by": "Ben", "raised": "QS", "raised_at": 4},
        {"type": "draw", "by": "Cem", "position": 7, "card": "3C"},
        {"type": "offer", "by": "Cem", "raised": "KS", "raised_at": 1},
        {"type": "draw", "by": "Ana", "position": 1, "card": "KS"},
        {"type": "offer", "by": "Ana"},
        {"type": "draw", "by": "Ben", "position": 6, "card": "3S"},
        {"type": "offer", "by": "Ben", "raised": "QS", "raised_at": 5},
        {"type": "draw", "by": "Cem", "position": 7, "card": "4C"},
        {"type": "offer", "by": "Cem", "raised": "QD", "raised_at": 4},
        {"type": "draw", "by": "Ana", "position": 4, "card": "QD"},
        {"type": "offer", "by": "Ana"},
        {"type": "draw", "by": "Ben", "position": 4, "card": "5S"},
        {"type": "offer", "by": "Ben", "raised": "QS", "raised_at": 7},
        {"type": "draw", "by": "Cem", "position": 7, "card": "QS"},
        {"type": "offer", "by": "Cem", "raised": "QS", "raised_at": 1},
        {"type": "draw", "by": "Ana", "position": 0, "card": "9D"},
        {"type": "offer", "by": "Ana"},
        {"type": "draw", "by": "Ben", "position": 4, "card": "JS"},
        {"type": "offer", "by": "Ben", "raised": "JS", "raised_at": 3}
      ]
    }
  ]
}
','{"Ana": {"bot": "Learner", "seed": "114526776602312047754915090149822896528005156822197007669519733330932606205163", "choices": 1, "risks": [{"offerer": "Cem", "raised": true, "risk": 0.25}, {"offerer": "Cem", "raised": false, "risk": 0.0}], "awaited": []}}',160);
COMMIT;
