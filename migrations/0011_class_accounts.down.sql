DROP TABLE class_accounts;
