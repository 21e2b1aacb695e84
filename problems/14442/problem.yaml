problem_format_version: 2025-09
uuid: c23f9a49-ceb4-4554-ae9f-a27112559598
name:
  en: Breaking Walls 2
  ko: 벽 부수고 이동하기 2
source: Baekjoon Online Judge 14442
limits:
  time_limit: 2
  memory: 512
