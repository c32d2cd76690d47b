-- A released migration is never edited. Changes go into a new file.

-- From this format on, mailing.report_type can be BILL or WATCH, which earlier releases cannot read.

-- Checkpoints are files in the job's workspace. Only the release that wrote a checkpoint reads it, so none is lost.
DROP TABLE checkpoint;
