"""Every change to a campaign, a module to each subject. Pages and the API both call these."""
