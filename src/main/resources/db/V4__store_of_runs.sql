-- A released migration is never edited. Changes go into a new file.

-- From this format on, archive/ has a store of runs. Earlier releases would overwrite its history, so they must refuse it.
