lintel_module(run USES rules document)
