-- The subjects that deserve an article (every area, and the largest entities), and how each one's article stands.
-- A topic makes way for an area of the same name, as the two articles would say the same.
create function wiki_subjects(p_smallest integer, p_most_entities integer) returns jsonb language sql stable as $$
    with chosen as (
        select * from subjects where kind = 'area'
        union all
        (
            select * from subjects
            where kind <> 'area' and size >= p_smallest
              and not (kind = 'topic' and lower(title) in (select lower(title) from subjects where kind = 'area'))
            order by size desc, key limit p_most_entities
        )
    ), contents as (
        select 'area:' || area_id as key, checksum from area_checksums
        union all
        select 'entity:' || entity, sum(hashtext(seq_id || checksum)) from entity_links join gists using (seq_id) group by entity
    ), gaps as (
        select key, sum(hashtext(seq_id || checksum)) as checksum from article_gaps join gists using (seq_id) group by key
    )
    select coalesce(jsonb_agg(s order by size desc, key), '[]') from (
        select chosen.*, wanted as checksum, coalesce(a.checksum = wanted, false) as is_fresh,
               coalesce(a.writer <> 'quoted', false) as is_model_tried, gaps.key is not null as is_marked
        from chosen left join contents using (key) left join gaps using (key) left join articles a using (key),
            concat(contents.checksum, '/', gaps.checksum) wanted
    ) s
$$;

-- The numbers of the thoughts that an article is made from. A thought is central when the subject's others lie near it.
create function article_material(p_key text, p_limit integer) returns jsonb language sql stable as $$
    with own as materialized (
        select l.*, g.has_decision, g.title, l.status in ('New', 'Review') and l.type in ('Task', 'Project', 'Admin') as is_open_task
        from subject_thoughts(p_key) seq_id join gists g using (seq_id) join labels l using (seq_id)
    ), pull as (
        select other as seq_id, sum(similarity) as pull
        from own join neighbours n using (seq_id), unnest(n.others, n.similarities) near (other, similarity) group by other
    )
    select jsonb_build_object(
        'central', (
            select coalesce(jsonb_agg(jsonb_build_object('seq_id', seq_id, 'near', others[:4]) order by place), '[]')
            from (
                select seq_id, row_number() over (order by origin = 'journal', origin <> 'said', pull desc nulls last, seq_id desc) as place
                from own left join pull using (seq_id) where not is_open_task order by place limit 4 * p_limit
            ) best left join neighbours using (seq_id)
        ),
        'decisions', array(select seq_id from own where has_decision and not is_open_task order by created_at desc, seq_id desc limit p_limit),
        'tasks', array(
            select seq_id from own where is_open_task
            order by target_date is null, date_is_default, target_date, seq_id desc limit p_limit
        ),
        'latest', array(select seq_id from own where origin = 'said' and not is_open_task order by created_at desc, seq_id desc limit 3),
        'asked', array(select seq_id from article_gaps join gists using (seq_id) where key = p_key and is_current order by seq_id desc limit p_limit)
    )
$$;

-- Refused when one of its thoughts was deleted while it was being written.
create function put_article(p_key text, p_sections jsonb, p_sources jsonb, p_checksum text, p_writer text, p_at timestamptz)
returns void language sql as $$
    insert into articles
    select p_key, p_sections, numbers(p_sources), p_checksum, p_writer, p_at
    where jsonb_array_length(p_sources) = (select count(*) from (select from gists where seq_id = any (numbers(p_sources)) for key share) held)
    on conflict (key) do update
    set sections = excluded.sections, sources = excluded.sources, checksum = excluded.checksum,
        writer = excluded.writer, written_at = excluded.written_at
$$;

create function keep_articles(p_keys jsonb) returns void language sql as $$
    delete from articles where key not in (select jsonb_array_elements_text(p_keys));
    delete from article_gaps where key not in (select jsonb_array_elements_text(p_keys))
$$;

create function drop_articles_of_deleted() returns trigger language plpgsql security definer set search_path from current as $$
begin
    delete from articles where sources @> array[old.seq_id];
    return null;
end $$;

create trigger drop_articles after delete on gists for each row execute function drop_articles_of_deleted();

create function list_articles() returns jsonb language sql stable as $$
    select coalesce(jsonb_agg(s order by kind <> 'area', size desc, key), '[]')
    from (select subjects.*, md5(concat(checksum, writer, written_at)) as version from subjects join articles using (key)) s
$$;

create function get_article(p_key text) returns jsonb language sql stable as $$
    select to_jsonb(s) || to_jsonb(a) - 'sources' from articles a join subjects s using (key) where key = p_key
$$;

create function mark_article(p_key text, p_seq_ids jsonb) returns void language sql as $$
    insert into article_gaps
    select key, seq_id from articles, thoughts where key = p_key and seq_id = any (numbers(p_seq_ids))
    on conflict do nothing
$$;

create function thoughts_with_lost_successor() returns bigint[] language sql stable as $$
    select array(
        select t.seq_id::bigint from labels l join thoughts t using (seq_id)
        where l.status = 'Retired' and t.metadata ->> 'successor' ~ '^\d{1,18}$'
          and not exists (select from labels s where s.seq_id = substring(t.metadata ->> 'successor' from '^\d{1,18}$')::bigint)
        order by t.seq_id
    )
$$;
