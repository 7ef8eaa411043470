"""The page, reached from another network."""

import psutil

from duocade_bus.testing import Player
from support.browser import Phone, chromium, urls_of
from support.command import command
from support.networks import two_hosts


def test_a_phone_on_another_network_pauses_the_match_while_its_link_is_down(duocade, tmp_path):
    with two_hosts() as (cabinet, pocket):
        with cabinet.entered():
            game = ("space_invaders", "--set=fire_rate=0", "--headless")
            process, player = duocade("play", *game, "--web", "0.0.0.0:8080"), Player()
            url = urls_of(process)[0]
            sockets = psutil.Process(process.pid).net_connections()
        assert url.startswith(f"http://{cabinet.address}:8080/")
        assert {each.laddr.port for each in sockets if each.laddr.ip != "127.0.0.1"} == {8080}
        with player, pocket.entered(), chromium() as browser:
            phone = Phone(browser, url).sit(1, "Ann")
            player.wait_for(phase="opening")
            phone.tap("start")
            match_id = player.wait_for(phase="playing").match_id
            phone.down(phone.place("fire"))
            player.wait_until(lambda: "p1_a" in player.state.controls)

            pocket.cable("down")
            player.wait_until(lambda: player.state.paused and "p1_a" not in player.state.controls)
            phone.until(lambda: phone.text("#notice").startswith("No link"))
            assert player.state.paused == "link"
            phone.up()
            pocket.cable("up")
            player.wait_for(paused="", match_id=match_id)
            phone.until(lambda: not phone.text("#notice"))
            phone.down(phone.place("move", 0.01, role="slider"))
            player.wait_until(lambda: player.state.controls["dial"] == 0)
            phone.close()
        process.interrupt()
    assert command("verify", tmp_path / "data").status == 0
