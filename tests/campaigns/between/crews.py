"""Crews of Salvagers, driven through the API as their players and their host would."""

from config.accounts.models import User
from rules.models import Ruleset
from tests.campaigns.season import Season
from tests.support import api_as

API = "/api/v1/"


def model(key, entry, *gear):
    picks = [{"option": f"gear.{each}"} for each in gear]
    return {"id": key, "name": key.capitalize(), "entry": entry, "picks": picks}


def answered(response, status=200):
    assert response.status_code == status, response.text
    return response.json()


class Crew:
    def __init__(self, league, name, units, user):
        self.user = user or User.objects.create_user(name)
        self.api = api_as(self.user)
        league.season.admit(self.user)
        body = {"ruleset": league.ruleset, "faction": "scrappers", "name": name, "units": units}
        self.army_id = answered(self.api.post(f"{API}armies/", body), 201)["id"]
        self.army_url = f"{API}armies/{self.army_id}/"
        self.id = answered(self.api.post(f"{league.url}forces/", {"army": self.army_id}), 201)["id"]
        self.url = f"{API}forces/{self.id}/"
        self.page = f"/forces/{self.id}/"
        self.ids = {}
        self.read()

    def read(self):
        force = answered(self.api.get(self.url))
        self.ids |= {each["units"][0]: each["id"] for each in force["formations"]}
        return force

    def formation(self, key):
        return next(each for each in self.read()["formations"] if each["units"] == [key])

    def counter(self, key):
        return int(self.read()["counters"][key])

    @property
    def steps(self):
        return [each["step"] for each in self.read()["pending"]]

    def answer(self, step, key=None, **body):
        wanted = step, self.ids.get(key)
        pending = next(p for p in self.read()["pending"] if (p["step"], p["formation"]) == wanted)
        return self.api.put(f"{self.url}pending/{pending['id']}/", body)

    def typing(self, *rows):
        """Fill in the first rows of the checklist, as its form sends them."""
        pending = self.read()["pending"]
        return {f"faces-{each['id']}": faces for each, faces in zip(pending, rows, strict=False)}

    def change(self, remove=(), replace=(), add=()):
        for key in remove:
            answered(self.api.delete(f"{self.army_url}units/{key}/"))
        for unit in replace:
            answered(self.api.put(f"{self.army_url}units/{unit['id']}/", unit))
        for unit in add:
            answered(self.api.post(f"{self.army_url}units/", unit), 201)
        self.read()

    def buy(self, **changes):
        self.change(**changes)
        return self.api.post(f"{self.url}purchases/")

    def take(self, step, key=None):
        return self.api.post(f"{self.url}steps/", {"step": step, "formation": self.ids.get(key)})

    def sell(self, option):
        return self.api.post(f"{self.url}sales/", {"option": option})

    def go_through_a_battle(self, league, other):
        """End with a limp, a stash, a bill and income to throw. Return the injury's id."""
        league.fight({self: {"ace": ["down"]}, other: {"hand": []}})
        thrown = self.read()["pending"][0]["id"]
        self.answer("injury", "ace", dice=[2, 2])
        self.buy(replace=[model("ace", "specialist"), model("boss", "boss")])
        self.change(add=[model("new", "hand")])
        return thrown

    def standing(self):
        """Sum it up as tests/examples/salvagers.json does."""
        force = self.read()
        models = {
            each["units"][0]: {
                "xp": each["xp"],
                "kills": int(each["counters"]["kills"]),
                "traits": each["traits"],
            }
            for each in force["formations"]
            if "dead" not in each["traits"]
        }
        counters = {key: int(value) for key, value in force["counters"].items()}
        return counters | {"traits": force["traits"], "stash": force["stash"], "models": models}


class League:
    def __init__(self, host, ruleset="salvagers"):
        self.host = host
        self.ruleset = ruleset
        self.api = api_as(host)
        self.season = Season(host, Ruleset.objects.get(key=ruleset))
        self.row = self.season.row
        self.id = self.row.pk
        self.url = f"{API}campaigns/{self.id}/"

    def crew(self, name, *units, user=None):
        """By default a boss with a blade, an ace with a rifle and a hand: 175, which leaves 125."""
        usual = (
            model("boss", "boss", "blade"),
            model("ace", "specialist", "rifle"),
            model("hand", "hand"),
        )
        return Crew(self, name, list(units or usual), user)

    def report(self, results, winner=None, **details):
        """``results`` has each crew's models that fought, with their awards."""

        def outcome(crew):
            return "drew" if winner is None else "won" if crew is winner else "lost"

        return details | {
            "sides": [{"force": crew.id, "outcome": outcome(crew)} for crew in results],
            "results": [
                {"formation": crew.ids[key], "events": awards}
                for crew, models in results.items()
                for key, awards in models.items()
            ],
        }

    def fight(self, results, winner=None, by=None, **details):
        return (by or self).api.post(f"{self.url}battles/", self.report(results, winner, **details))

    def correct(self, battle, results, winner=None, **details):
        url = f"{self.url}battles/{battle.json()['id']}/"
        return self.api.put(url, self.report(results, winner, **details))

    def void(self, battle):
        return answered(self.api.delete(f"{self.url}battles/{battle.json()['id']}/"))
