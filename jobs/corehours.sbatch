#!/bin/bash
# corehours as a batch job. Arguments are passed on:  sbatch corehours.sbatch sponsors --months 3 --email
#SBATCH --job-name=corehours
#SBATCH --time=02:00:00
#SBATCH --cpus-per-task=2
#SBATCH --mem=2G
#SBATCH --output=corehours-%j.log
#SBATCH --mail-type=FAIL

# With exec, Slurm's SIGTERM reaches corehours, which then finishes the message in flight.
exec env JAVA_HOME=@JAVA_HOME@ @SLURM_CONF@ @COREHOURS@ report --basepath @BASEPATH@ "$@"
