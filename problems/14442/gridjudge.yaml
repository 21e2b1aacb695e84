reference: "14442"
allowances: true

tests:
  - file: sample/1
  - file: sample/2
  - file: sample/3
  - file: secret/one-cell
    public: true
  - file: secret/two-cells
  - file: secret/wall-in-a-row
    public: true
  - file: secret/wall-in-a-column
  - file: secret/two-walls-one-break
  - file: secret/breaks-to-spare
  - file: secret/walled-in
  - file: secret/ten-breaks
  - file: secret/eleven-walls
  - file: secret/save-the-break
  - file: secret/save-the-second-break
  - file: secret/late-arrival-across
  - file: secret/late-arrival-down
  - file: secret/way-back-up
    public: true
  - file: secret/way-back-left
  - file: secret/detour-or-break
  - name: tight-8
    generate: {family: tight, size: 8, seed: 1}
  - name: decoy-10
    generate: {family: decoy, size: 10, seed: 1}
  - name: double-back-12
    generate: {family: double-back, size: 12, seed: 1}
  - name: whole-budget-20
    generate: {family: whole-budget, size: 20, seed: 1}
  - name: over-budget-20
    generate: {family: over-budget, size: 20, seed: 1}
  - name: decoy-30
    generate: {family: decoy, size: 30, seed: 2}
  - name: row-1000
    generate: {family: row, size: 1000, seed: 1}
  - name: column-1000
    generate: {family: column, size: 1000, seed: 1}
  - name: maze-41
    generate: {family: maze, size: 41, seed: 1}
  - name: tight-60
    generate: {family: tight, size: 60, seed: 2}
  - name: double-back-100
    generate: {family: double-back, size: 100, seed: 2}
  - name: decoy-200
    generate: {family: decoy, size: 200, seed: 3}
  - name: solid-1000
    generate: {family: solid, size: 1000, seed: 1}
  - name: empty-1000
    generate: {family: empty, size: 1000, seed: 1}
  - name: sealed-1000
    generate: {family: sealed, size: 1000, seed: 1}
  - name: snake-1000
    generate: {family: snake, size: 1000, seed: 1}
  - name: waves-1000
    generate: {family: waves, size: 1000, seed: 1}
  - name: random-42-1000
    generate: {family: random-42, size: 1000, seed: 1}
  - name: random-10-1000
    generate: {family: random-10, size: 1000, seed: 1}
  - name: random-30-1000
    generate: {family: random-30, size: 1000, seed: 1}
  - name: comb-1000
    generate: {family: comb, size: 1000, seed: 1}

programs:
  - file: submissions/accepted/layers.cpp
    summary:
      en: the textbook search with a visited layer for each number of breaks
      ko: 부순 횟수마다 방문 배열을 따로 두는 정석 탐색
    section: state
    featured: true
  - file: submissions/wrong_answer/shared-visited.py
    summary:
      en: a search that shares one visited array between break counts
      ko: 부순 횟수와 상관없이 방문 배열 하나를 함께 쓰는 탐색
    section: one-visited-array
    featured: true
  - file: submissions/time_limit_exceeded/visited-list.cpp
    summary:
      en: a search that keeps its visited states in a list
      ko: 방문한 상태를 리스트에 담아 두고 매번 찾는 탐색
    section: cost
    featured: true
