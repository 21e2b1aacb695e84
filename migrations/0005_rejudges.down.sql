DROP TABLE stagings, rejudges;
