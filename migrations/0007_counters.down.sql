DROP FUNCTION recount, count_verdict, count_mistake, restate_first_accepted, restate_best_time CASCADE;
DROP TABLE verdict_counts, mistake_counts, standings, best_times, time_counts;
