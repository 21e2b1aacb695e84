DROP TABLE runs, judgements, sources, submissions;
DROP FUNCTION history_key;
DROP DOMAIN verdict;
