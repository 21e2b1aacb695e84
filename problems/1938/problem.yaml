problem_format_version: 2025-09
uuid: 2ce054ea-77ff-4cdd-81d7-63d7d8eacf82
name:
  en: Moving a Log
  ko: 통나무 옮기기
source: Baekjoon Online Judge 1938 (KOI 1998)
limits:
  time_limit: 2
  memory: 128
