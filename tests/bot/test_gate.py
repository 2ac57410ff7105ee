from bot.runtime.gate import Gate


def test_a_burst_of_sixty_then_five_a_second_for_each_member():
    limit, start = Gate(), 1_800_000_000.0

    def allowed(member, second):
        return sum(limit.allows(member, start + second) for _ in range(100))

    assert [allowed(1, 0), allowed(2, 0), allowed(1, 1), allowed(1, 3), allowed(1, 99)] == [
        60,
        60,
        5,
        10,
        60,
    ]
