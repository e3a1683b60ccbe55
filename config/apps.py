from django.contrib.admin import apps as admin_apps


class OrganizerAdminConfig(admin_apps.AdminConfig):
    default = False
    default_site = "rules.admin_site.OrganizerSite"
