create function record_capture(p_seq_id bigint, p_change_set uuid, p_actor text, p_is_undoable boolean, p_at timestamptz)
returns void language sql as $$
    insert into changes (change_set, seq_id, after, actor, is_undoable, made_at)
    select p_change_set, seq_id, jsonb_build_object('status', status), p_actor, p_is_undoable, p_at
    from labels where seq_id = p_seq_id
$$;

-- Writes only the fields in `after`, and only while they still hold what the caller saw.
create function change_thought(
    p_seq_id bigint, p_before jsonb, p_after jsonb,
    p_change_set uuid, p_actor text, p_is_undoable boolean, p_at timestamptz
) returns void language plpgsql as $$
declare
    stored jsonb;
begin
    perform from thoughts where seq_id = p_seq_id for update;
    stored := thoughts_json(array[p_seq_id]) -> 0;
    if stored is null or exists (
        select from jsonb_each(p_before) seen
        where coalesce(stored -> seen.key, 'null') <> seen.value
          and seen.key not in ('confidence', 'target_time', 'repeat', 'title')  -- Python mends these or fills them in
          and not (seen.value in ('false', '[]', 'null') and seen.key in ('items', 'list_name', 'is_event', 'is_important'))
          and not coalesce(moment_or_null(stored ->> seen.key) = moment_or_null(seen.value #>> '{}')
                           and seen.key = 'remind_at', false)
    ) then
        raise exception '#% was changed by someone else meanwhile. Try again.', p_seq_id using errcode = 'TB001';
    end if;
    update thoughts
    set content = coalesce(p_after ->> 'content', content),
        metadata = case jsonb_typeof(metadata) when 'object' then metadata else '{}' end
            -- A move that is no choice, such as an undo, must not revive a clearance or be taken for one later.
            || case when p_after ? 'domain' then '{"is_cleared_for_work": false}' else '{}' end::jsonb
            || (p_after - 'content'),
        updated_at = p_at
    where seq_id = p_seq_id;
    insert into changes (change_set, seq_id, before, after, actor, is_undoable, made_at)
    values (p_change_set, p_seq_id, p_before, p_after, p_actor, p_is_undoable, p_at);
end $$;

-- The changes of one set, or of the Speaker's (speaker.py) latest, that can still be undone; last first.
create function undoable_changes(p_change_set uuid, p_speaker jsonb) returns jsonb language sql stable as $$
    select coalesce(jsonb_agg(c order by id desc), '[]')
    from changes c
    where is_undoable and change_set = coalesce(p_change_set, (
        select change_set from changes
        where is_undoable and case when p_speaker -> 'others' ? actor then actor else 'first' end = p_speaker ->> 'name'
        order by id desc limit 1
    ))
$$;

create function mark_undone(p_change_set uuid) returns void language plpgsql as $$
begin
    update changes set is_undoable = false where change_set = p_change_set and is_undoable;
    if not found then
        raise exception 'That was undone already.' using errcode = 'TB001';
    end if;
end $$;

create function changes_of(p_seq_id bigint) returns jsonb language sql stable as $$
    select coalesce(jsonb_agg(c order by id), '[]') from changes c where seq_id = p_seq_id
$$;

create function changes_of_all(p_seq_ids jsonb) returns jsonb language sql stable as $$
    select coalesce(jsonb_agg(c order by id), '[]')
    from changes c where seq_id in (select value::bigint from jsonb_array_elements_text(p_seq_ids))
$$;
