DROP TABLE run_bodies, runs, judgements, sources, submissions;
DROP FUNCTION history_key;
DROP DOMAIN verdict;
