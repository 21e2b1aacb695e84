reference: "1938"
allowances: true

tests:
  - file: sample/1
  - file: sample/2
  - file: secret/one-slide
    public: true
  - file: secret/last-move-turns
    public: true
  - file: secret/tree-in-corner-of-turn
  - file: secret/room-to-turn
    public: true
  - file: secret/up-and-left
  - file: secret/target-in-top-row
  - file: secret/no-room-to-turn
  - file: secret/tree-at-one-end
  - file: secret/end-would-hit-tree
  - file: secret/all-trees
  - file: secret/across-the-edge
  - file: secret/turn-at-the-edge
  - file: secret/same-middle-no-turn
  - file: secret/two-turns
    public: true
  - file: secret/end-to-end
  - file: secret/tree-between
  - name: corners-5
    generate: {family: corners, size: 5, seed: 1}
  - name: edges-6
    generate: {family: edges, size: 6, seed: 1}
  - name: last-turn-6
    generate: {family: last-turn, size: 6, seed: 1}
  - name: far-7
    generate: {family: far, size: 7, seed: 1}
  - name: edges-8
    generate: {family: edges, size: 8, seed: 2}
  - name: random-9
    generate: {family: random, size: 9, seed: 1}
  - name: no-turn-10
    generate: {family: no-turn, size: 10, seed: 1}
  - name: last-turn-12
    generate: {family: last-turn, size: 12, seed: 2}
  - name: turns-15
    generate: {family: turns, size: 15, seed: 1}
  - name: far-20
    generate: {family: far, size: 20, seed: 2}
  - name: sealed-50
    generate: {family: sealed, size: 50, seed: 1}
  - name: empty-50
    generate: {family: empty, size: 50, seed: 1}
  - name: no-turn-50
    generate: {family: no-turn, size: 50, seed: 1}
  - name: corners-50
    generate: {family: corners, size: 50, seed: 2}
  - name: edges-50
    generate: {family: edges, size: 50, seed: 3}
  - name: random-50
    generate: {family: random, size: 50, seed: 2}
  - name: far-50
    generate: {family: far, size: 50, seed: 3}
  - name: last-turn-50
    generate: {family: last-turn, size: 50, seed: 3}
  - name: maze-50
    generate: {family: maze, size: 50, seed: 1}
  - name: turns-50
    generate: {family: turns, size: 50, seed: 1}
  - name: snake-50
    generate: {family: snake, size: 50, seed: 1}

programs:
  - file: submissions/accepted/move-table.cpp
    summary:
      en: a breadth-first search with one table of moves
      ko: 동작 표 하나로 푸는 너비 우선 탐색
    section: moves
  - file: submissions/accepted/centre-and-orientation.py
    summary:
      en: a breadth-first search over the middle cell and the orientation
      ko: 가운데 칸과 방향을 상태로 삼는 너비 우선 탐색
    section: state
    featured: true
  - file: submissions/wrong_answer/turn-ignores-corners.py
    summary:
      en: a search that ignores trees in the four corners of a turn
      ko: 회전할 때 네 모서리의 나무를 확인하지 않는 탐색
    section: turning
    featured: true
  - file: submissions/time_limit_exceeded/tries-every-route.cpp
    summary:
      en: a backtracking search that walks every route
      ko: 모든 경로를 다 가 보는 백트래킹
    section: search
    featured: true
